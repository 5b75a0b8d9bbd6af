// Prints each use of something that one of the oldest supported browsers lacks, by MDN's data.
//
//     npm install --prefix tools/compat --no-package-lock
//     node tools/compat/check.cjs FILE...
const { readFileSync } = require("node:fs");
const { api, css, html, javascript } = require("@mdn/browser-compat-data");
const acorn = require("acorn");
const walk = require("acorn-walk");
const cssTree = require("css-tree");

const OLDEST = { chrome: 85, safari: 15.4, safari_ios: 15.4, firefox: 115 };
// All of that year's syntax is in those browsers. Anything later fails to parse.
const ECMA_VERSION = 2021;

// What a browser may ignore, and why the page is then still right.
const HARMLESS = {
  "accent-color": "ticks keep the browser's colour",
  appearance: "it follows its prefixed form",
  "color-scheme": "every colour is also set by name",
  cursor: "a phone has none",
  "forced-color-adjust": "only for forced colours",
  "forced-colors": "only for forced colours",
  "mask-image": "it follows its prefixed form",
  "overflow-anchor": "a browser without it anchors nothing",
  resize: "a phone has no handle to drag",
  "scrollbar-color": "scroll bars keep the browser's look",
  "scrollbar-width": "scroll bars keep the browser's look",
  "user-select": "it follows its prefixed form",
  "::marker": "bullets keep the text's colour",
  ":focus-visible": "the focus ring then also shows after a click",
  "<body inert>": "the styles hide the page by the same attribute",
  "<details name>": "several folds may then be open at once",
  "<input autocapitalize>": "only for a phone's keyboard",
  "<textarea autocapitalize>": "only for a phone's keyboard",
  "<input webkitdirectory>": "it then picks files",
};

function lacks(feature, browser) {
  const statements = [feature.__compat.support[browser] ?? []].flat();
  const since = ({ version_added: added }) => (added ? parseFloat(added.replace("≤", "")) : Infinity);
  const isPlain = (each) => !each.prefix && !each.alternative_name && !each.flags;
  const holds = (each) => since(each) <= OLDEST[browser] && !(parseFloat(each.version_removed) <= OLDEST[browser]);
  return !statements.some((each) => isPlain(each) && holds(each));
}

const lacking = (feature) => (feature?.__compat ? Object.keys(OLDEST).filter((browser) => lacks(feature, browser)) : []);

function* uses(name, feature) {
  if (lacking(feature).length && !(name in HARMLESS)) yield `${name} is not in ${lacking(feature).join(", ")}`;
}

// Functions such as `color-mix` are filed at any depth under the types.
function findType(name, under = css.types) {
  const inner = Object.entries(under).filter(([key]) => key !== "__compat");
  return under[name] ?? inner.map(([, each]) => findType(name, each)).find(Boolean);
}

const UNITS = [
  [/^[dsl]v(h|w|i|b|min|max)$/, css.types.length.viewport_percentage_units_dynamic],
  [/^cq/, css.types.length.container_query_length_units],
];

function* inStyleNode(node, declaration, declaredBefore) {
  const { type, name } = node;
  if (type === "Declaration") yield* uses(node.property, css.properties[node.property]);
  if (type === "Identifier" && declaration) yield* uses(declaration.property, css.properties[declaration.property]?.[name]);
  if (type === "Function") yield* uses(`${name}()`, findType(name));
  if (type === "Dimension") yield* uses(node.unit, UNITS.find(([units]) => units.test(node.unit))?.[1] ?? css.types.length[node.unit]);
  if (type === "Atrule") yield* uses(`@${name}`, css["at-rules"][name]);
  if (type === "Feature") yield* uses(name, css["at-rules"].media[name]);
  if (type === "FeatureRange") yield* uses("a range in a media query", css["at-rules"].media.range_syntax);
  if (type === "NestingSelector") yield* uses("nesting", css.selectors.nesting);
  if (type === "PseudoElementSelector" && !name.startsWith("-")) yield* uses(`::${name}`, css.selectors[name]);
  if (type === "PseudoClassSelector") yield* uses(`:${name}`, css.selectors[name]);
  if (type === "PseudoClassSelector" && name === "not") {
    const selectors = node.children.first.children;
    if (selectors.size > 1 || selectors.first.children.size > 1) yield* uses("a complex :not()", css.selectors.not.selector_list);
  }
  const isAlternativeText = type === "Operator" && node.value === "/" && declaration?.property === "content";
  if (isAlternativeText && !declaredBefore) yield* uses("alternative text with no fallback", css.properties.content.alt_text);
}

function inStyles(text, context = "stylesheet") {
  const found = [];
  const onParseError = (error) => context === "stylesheet" && found.push(error.message);
  cssTree.walk(cssTree.parse(text, { context, parseCustomProperty: true, onParseError }), function (node) {
    const first = this.block?.children.toArray().find(({ property }) => property === this.declaration?.property);
    found.push(...inStyleNode(node, this.declaration, first !== this.declaration));
  });
  return found;
}

function inSelector(text) {
  try {
    return inStyles(text, "selectorList");
  } catch {
    return []; // it is other text
  }
}

// A script has no types, so a member is too new if that is so on each of these that has it.
const OWNERS = [
  ...Object.entries(api).filter(([name]) => /^(HTML.*Element|Element|Node|Document.*|Window|(Keyboard|Mouse|Input|Submit|Custom|UI)?Event|EventSource|EventTarget|FormData|URL.*|Abort.*|Blob|File|Response|Headers|History|Location|Navigator|Crypto|MediaQueryList|DOM.*|CSSStyleDeclaration)$/.test(name)),
  ...Object.entries(javascript.builtins),
].map(([, members]) => members);
const globalNamed = (name) => javascript.builtins[name] ?? api[name] ?? api.Window[name];

function inScript(text) {
  const tree = acorn.parse(text, { ecmaVersion: ECMA_VERSION, sourceType: "module" });
  const [found, declared, called] = [[], new Set(), new Set()];
  walk.full(tree, (node) => {
    if (node.type === "CallExpression") called.add(node.callee);
    if (node.type === "Property") declared.add(node.key.name);
    if (node.type === "ObjectExpression") for (const { key } of node.properties) declared.add(key?.name);
    if (["VariableDeclarator", "FunctionDeclaration"].includes(node.type)) declared.add(node.id.name);
  });
  walk.full(tree, (node) => {
    if (node.type === "Identifier" && !declared.has(node.name)) found.push(...uses(node.name, globalNamed(node.name)));
    if (node.type === "NewExpression") {
      const constructor = api[node.callee.name]?.[node.callee.name];
      for (const { name } of node.arguments) found.push(...uses(`${node.callee.name}(${name})`, constructor?.[name]));
    }
    if (node.type === "MemberExpression" && !node.computed) found.push(...inMember(node, declared.has(node.property.name) && !called.has(node)));
    if (typeof node.value === "string" && node.value.includes(":")) found.push(...inSelector(node.value));
    if (/\(\?<[=!]/.test(node.regex?.pattern)) found.push(...uses("a lookbehind", javascript.regular_expressions.lookbehind_assertion));
  });
  return found;
}

function* inMember({ object, property: { name } }, isOwnField) {
  const owner = /^[A-Z]/.test(object.name ?? "") && globalNamed(object.name);
  if (owner) return yield* uses(`${object.name}.${name}`, owner[`${name}_static`] ?? owner[name]);
  const features = OWNERS.map((members) => members[name]).filter((each) => each?.__compat?.status?.standard_track && !each.__compat.status.experimental);
  if (!isOwnField && features.every((each) => lacking(each).length)) yield* uses(`.${name}`, features[0]);
}

function* inTemplate(text) {
  const markup = text.replace(/\{[{%#].*?[}%#]\}/gs, " ").replace(/"[^"]*"/g, "");
  for (const [, tag, attributes] of markup.matchAll(/<([a-z]+)([^<>]*)>/g)) {
    yield* uses(`<${tag}>`, html.elements[tag]);
    for (const name of attributes.match(/[\w-]+/g) ?? []) yield* uses(`<${tag} ${name}>`, html.elements[tag]?.[name] ?? html.global_attributes[name]);
  }
}

const READERS = { css: inStyles, js: inScript, html: inTemplate };
for (const path of process.argv.slice(2)) {
  let problems;
  try {
    problems = READERS[path.split(".").pop()](readFileSync(path, "utf8"));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    problems = [error.message];
  }
  for (const problem of new Set(problems)) {
    console.log(`${path}: ${problem}`);
    process.exitCode = 1;
  }
}
