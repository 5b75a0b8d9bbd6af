// An attack in two clicks: a weapon, which turns the rows into targets, and then a target.
// While a weapon is chosen, the board's `data-aiming` is the attacker's side.
import { all, setChildren } from "./dom.js";
import { isPhone } from "./focus.js";

const board = document.querySelector(".board");
const formOf = (weapon) => weapon && document.getElementById(weapon.value);
export const aiming = () => formOf(document.querySelector(".weapon[aria-pressed=true]"));
// Whom each attacker last pointed at, where the keyboard starts the next time.
const lastTargets = new Map();
// Those marked as one of several targets, in the order clicked. The rules aim at the first.
let marked = [];

function showMarks(targets) {
  marked = targets.filter((target) => target.isConnected);
  board.toggleAttribute("data-several", Boolean(aiming()?.querySelector(".several:checked")));
  for (const target of all(".target")) {
    target.dataset.order = marked.indexOf(target) + 1;
    if (marked.includes(target)) target.setAttribute("aria-pressed", "true");
    else target.removeAttribute("aria-pressed");
  }
}

export function disarm() {
  if (document.activeElement.matches(".target")) document.activeElement.blur();
  for (const weapon of all(".weapon")) weapon.setAttribute("aria-pressed", "false");
  for (const form of all(".aiming[open]")) {
    form.removeAttribute("open");
    form.reset();
  }
  delete board.dataset.aiming;
  showMarks([]);
}

function arm(weapon) {
  const form = formOf(weapon);
  weapon.setAttribute("aria-pressed", "true");
  // A redraw leaves this attribute alone.
  form.setAttribute("open", "");
  board.dataset.aiming = form.dataset.side;
  for (const target of all(".target")) target.hidden = target.value === form.elements.by.value;
  if (isPhone()) document.getElementById("turn").scrollIntoView({ block: "start" });
  else focusTarget();
}

// Enter attacks whoever has the focus, so that is a standing foe or nobody.
export function focusTarget() {
  const form = aiming();
  const foes = { party: "enemies", enemies: "party" }[form.dataset.side];
  const standing = all(`.compact[data-side=${foes}]:not(.dying) .target`);
  const target = standing.find(({ value }) => value === lastTargets.get(form.elements.by.value)) ?? standing[0];
  if (target) target.focus();
  else document.activeElement.blur();
}

// Marks or unmarks one of several targets. False if the weapon strikes only one.
export function mark(target) {
  const several = aiming().querySelector(".several");
  if (!several) return false;
  several.checked = true;
  showMarks(marked.includes(target) ? marked.filter((each) => each !== target) : [...marked, target]);
  return true;
}

// Attacks those who are marked or, if nobody is, this target.
export const strike = (target) => attack(marked.length ? marked : [target]);

function attack(targets) {
  const inputs = targets.map(({ value }) => Object.assign(document.createElement("input"), { type: "hidden", name: "who", value }));
  setChildren(aiming().querySelector(".targets"), inputs);
  aiming().dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.matches(".weapon, [data-disarms]")) {
    const arms = button.matches(".weapon[aria-pressed=false]");
    disarm();
    if (arms) arm(button);
  } else if (button?.matches(".target")) {
    const marks = event.shiftKey || aiming().querySelector(".several:checked");
    if (!(marks && mark(button))) strike(button);
  } else if (button?.matches(".strike")) attack(marked);
});

document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".target")) lastTargets.set(aiming().elements.by.value, target.value);
});

document.addEventListener("change", ({ target }) => target.matches(".several") && showMarks([]));

// A redraw may take away the chosen weapon, as when the turn passes, or a marked target.
board?.addEventListener("redrawn", () => (aiming() ? showMarks(marked) : disarm()));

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
