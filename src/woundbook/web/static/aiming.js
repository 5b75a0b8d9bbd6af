// An action in two clicks: a weapon, which turns the rows into targets, and then a target.
// In between, the form `#aiming` shows its options, and the board's `data-aiming` is the actor's side.
import { all, setChildren } from "./dom.js";
import { isPhone } from "./focus.js";
import { follow } from "./live.js";
import { morph } from "./morph.js";
import { get } from "./requests.js";

const board = document.querySelector(".board");
export const aiming = () => document.querySelector(".aiming");
export const awaitsOptions = () => Boolean(aiming()?.matches("[data-loading]"));
// Whom each attacker last pointed at, where the keyboard starts the next time.
const lastTargets = new Map();
// Those marked as one of several targets, in the order clicked. The rules aim at the first.
let marked = [];

function setTargets(targets) {
  const inputs = targets.map(({ value }) => Object.assign(document.createElement("input"), { type: "hidden", name: "who", value }));
  if (aiming()) setChildren(aiming().querySelector(".targets"), inputs);
}

function showMarks(targets) {
  marked = targets.filter((target) => target.isConnected);
  setTargets(marked);
  const several = aiming()?.querySelector(".several");
  if (several && marked.length) several.checked = true;
  board.toggleAttribute("data-several", Boolean(marked.length || several?.checked));
  for (const target of all(".target")) {
    target.dataset.order = marked.indexOf(target) + 1;
    if (marked.includes(target)) target.setAttribute("aria-pressed", "true");
    else target.removeAttribute("aria-pressed");
  }
}

function showChances(chances = {}) {
  for (const target of all(".target")) {
    const words = Object.keys(chances).includes(target.value) ? chances[target.value] : "";
    target.title = words;
    target.dataset.chance = words.replace(" · ", "\n");
  }
}

// Gives a function that asks about the action as it stands, if one of these buttons began it. It
// is also asked when the table changes. A reply that comes after another choice was made is dropped.
function asking(address, buttons, show) {
  const query = () => document.querySelector(`${buttons}[aria-pressed=true]`) && String(new URLSearchParams(new FormData(aiming())));
  return follow(async (signal) => {
    const asked = query();
    const reply = asked && (await get(`${address}?${asked}`, { signal }));
    if (reply && asked === query()) show(reply);
  });
}

function showOptions({ html }) {
  if (html) morph(aiming().querySelector(".options"), html);
  showMarks(marked);
  if (awaitsOptions() && !isPhone()) aiming().querySelector("input:invalid")?.focus();
  delete aiming().dataset.loading;
  board.dispatchEvent(new Event("options-shown", { bubbles: true }));
}

const askOptions = asking("aim", "[data-aims]", showOptions);
const askChances = asking("chances", ".gm .weapon", ({ targets }) => showChances(targets));

function onChoice() {
  showChances();
  // The options come first, as the chances take longer, and nothing waits for them.
  askOptions().then(() => askChances({ abort: true }));
}

export function disarm() {
  if (document.activeElement.matches(".target")) document.activeElement.blur();
  for (const button of all("[data-aims]")) button.setAttribute("aria-pressed", "false");
  if (aiming()) setChildren(aiming().querySelector(".options"));
  aiming()?.classList.remove("aiming");
  if (board.dataset.aiming) document.dispatchEvent(new Event("disarmed"));
  delete board.dataset.aiming;
  showMarks([]);
  showChances();
  askChances({ abort: true });
}

function arm(button) {
  button.setAttribute("aria-pressed", "true");
  const form = document.getElementById("aiming");
  const { aims, turn } = button.dataset;
  const { by = "" } = JSON.parse(aims);
  Object.assign(form.dataset, { by, loading: "" });
  form.elements.pressed.value = aims;
  form.elements.turn.value = turn;
  form.classList.add("aiming");
  setTargets([]);
  // A player's own character has no row.
  board.dataset.aiming = all(".compact").find((row) => row.getAttribute("aria-label") === by)?.dataset.side ?? "party";
  for (const target of all(".target")) target.hidden = target.value === by;
  if (isPhone()) document.getElementById("turn").scrollIntoView({ block: "start" });
  else focusTarget();
  document.dispatchEvent(new Event("armed"));
  onChoice();
}

// Enter attacks whoever has the focus, so that is a standing foe or nobody.
export function focusTarget() {
  const foes = { party: "enemies", enemies: "party" }[board.dataset.aiming];
  const standing = all(`.compact[data-side=${foes}]:not(.dying) .target`);
  const target = standing.find(({ value }) => value === lastTargets.get(aiming().dataset.by)) ?? standing[0];
  if (target) target.focus();
  else document.activeElement.blur();
}

// Marks or unmarks one of several targets. False if the weapon strikes only one.
export function mark(target) {
  if (!(awaitsOptions() || aiming().querySelector(".several"))) return false;
  showMarks(marked.includes(target) ? marked.filter((each) => each !== target) : [...marked, target]);
  onChoice();
  return true;
}

// Attacks those who are marked or, if nobody is, this target.
export function strike(target) {
  if (target && !marked.length) setTargets([target]);
  aiming().dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
  setTargets(marked);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.matches("[data-aims], #disarm")) {
    const arms = button.matches("[aria-pressed=false]");
    disarm();
    if (arms) arm(button);
  } else if (button?.matches(".target")) {
    const marks = event.shiftKey || board.matches("[data-several]");
    if (!(marks && mark(button))) strike(button);
  } else if (button?.matches("#strike")) strike();
});

document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".target")) lastTargets.set(aiming().dataset.by, target.value);
});

document.addEventListener("input", ({ target }) => {
  if (!target.closest(".aiming")) return;
  if (target.matches(".several")) showMarks([]);
  if (target.matches("[data-excludes]")) {
    for (const other of all("[data-excludes]", aiming())) other.checked &&= other === target || other.name !== target.name;
  }
  onChoice();
});

// A redraw may take away the chosen weapon, as when the turn passes, or a marked target.
board?.addEventListener("redrawn", () => (document.querySelector("[data-aims][aria-pressed=true]") ? showMarks(marked) : disarm()));

function onPlayed({ target: form }) {
  if (!form.matches(".aiming")) return;
  disarm();
  // After an attack out of turn, the weapons are again those of the one whose turn it is.
  const attacker = document.querySelector(".fighting [name=attacker]");
  if (!attacker?.value) return;
  attacker.value = "";
  attacker.dispatchEvent(new Event("input", { bubbles: true }));
}
document.addEventListener("played", onPlayed);
document.addEventListener("played-after-all", onPlayed, { capture: true });
