// Redrawing part of a page in place, so that typing, ticks, focus and open folds stay as they are.
const KEPT = "[data-keep], [data-result], [role=alert]";
const OWN_ATTRIBUTES = ["open", "aria-busy"];
const drawnFrom = new WeakMap();
// The controls whose values a person has chosen.
export const touched = new WeakSet();
const changedAt = new WeakMap();
function onInput({ target, timeStamp }) {
  touched.add(target);
  changedAt.set(target, timeStamp);
}
document.addEventListener("input", onInput, { capture: true });

// A form's fields, and under `touched` the names of those that are not just defaults.
export function fieldsOf(form, submitter) {
  const fields = new FormData(form);
  // Older browsers ignore a submitter that is given to FormData.
  if (submitter?.name) fields.append(submitter.name, submitter.value);
  // Several targets go in the order ticked, since the rules aim at the first.
  const ticked = [...form.querySelectorAll("[data-ordered] :checked")];
  for (const { name } of ticked) fields.delete(name);
  ticked.sort((a, b) => (changedAt.get(a) ?? 0) - (changedAt.get(b) ?? 0));
  for (const { name, value } of ticked) fields.append(name, value);
  fields.append("touched", "");
  for (const control of form.elements) if (touched.has(control)) fields.append("touched", control.name);
  return fields;
}

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

// Makes the children of `element` like those of `wanted`, which is HTML or a node.
export function morph(element, wanted) {
  const focused = document.activeElement;
  morphChildren(element, typeof wanted === "string" ? parse(wanted) : wanted);
  if (document.activeElement === focused) return;
  const next = focused.isConnected ? focused : document.getElementById(focused.id);
  next?.focus({ preventScroll: true });
}

// Nodes with the same key stand for the same thing. So a button never turns into another.
function keyOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  if (node.id) return `#${node.id}`;
  const control = node.matches("label") ? (node.querySelector("[name]") ?? node) : node;
  const names = ["name", "action", "role", "data-open", "data-result"].map((name) => control.getAttribute(name));
  const value = control.matches("option, button, [type=checkbox], [type=radio]") ? control.value : "";
  return [node.nodeName, ...names, value].join(" ");
}

function morphChildren(element, wanted) {
  const old = new Map();
  for (const child of element.childNodes) {
    const key = keyOf(child);
    if (!old.has(key)) old.set(key, []);
    old.get(key).push(child);
  }
  const children = [...wanted.childNodes].map((child) => {
    const kept = old.get(keyOf(child))?.shift();
    if (kept) morphNode(kept, child);
    return kept ?? child;
  });
  for (const child of [...old.values()].flat()) child.remove();
  let next = element.firstChild;
  for (const child of children) {
    // Moving an element blurs it, so it is the white space that gives way.
    while (child instanceof Element && next instanceof Text) {
      const text = next;
      next = next.nextSibling;
      text.remove();
    }
    if (child === next) next = next.nextSibling;
    else element.insertBefore(child, next);
  }
}

function morphNode(node, wanted) {
  if (!(node instanceof Element)) {
    if (node.data !== wanted.data) node.data = wanted.data;
    return;
  }
  if (node.matches(KEPT)) return;
  const html = wanted.outerHTML;
  const isSame = (drawnFrom.get(node) ?? node.outerHTML) === html;
  if (node.id) drawnFrom.set(node, html);
  if (isSame) return;
  for (const name of new Set([...node.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (OWN_ATTRIBUTES.includes(name) || value === node.getAttribute(name)) continue;
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  // A browser itself keeps what was typed or ticked, but not what was picked from a list.
  const picked = node.matches("select") && touched.has(node) ? node.selectedOptions[0] : null;
  morphChildren(node, wanted);
  if (picked?.isConnected) picked.selected = true;
  if (node.matches("[data-flashes]")) requestAnimationFrame(() => requestAnimationFrame(() => node.classList.add("changed")));
}
