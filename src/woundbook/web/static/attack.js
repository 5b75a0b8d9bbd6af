// An attack in two clicks: a weapon, which turns the rows into targets, and then a target.
import { isPhone } from "./focus.js";

const all = (selector) => [...document.querySelectorAll(selector)];
const chosenWeapon = () => document.querySelector(".weapon[aria-pressed=true]");
const formOf = (weapon) => weapon && document.getElementById(weapon.value);
export const aiming = () => formOf(chosenWeapon());
// Whom each attacker last pointed at, where the keyboard starts the next time.
const lastTargets = new Map();

function disarm() {
  for (const weapon of all(".weapon")) weapon.ariaPressed = "false";
  for (const target of all(".target")) target.ariaPressed = null;
  for (const form of all(".aiming[open]")) {
    form.removeAttribute("open");
    form.reset();
  }
}

function arm(weapon) {
  const form = formOf(weapon);
  weapon.ariaPressed = "true";
  // A redraw leaves this attribute alone.
  form.setAttribute("open", "");
  for (const target of all(".target")) target.hidden = target.value === form.elements.by.value;
  if (isPhone()) document.getElementById("turn").scrollIntoView({ block: "start" });
  else focusTarget();
}

export function focusTarget() {
  const form = aiming();
  const foes = form.dataset.side === "party" ? "#npcs" : "#party";
  const standing = all(`${foes} .card:not(.dying) .target`);
  const last = standing.find(({ value }) => value === lastTargets.get(form.elements.by.value));
  (last ?? standing[0] ?? document.querySelector(".target:not([hidden])"))?.focus();
}

// Marks or unmarks one of several targets. False if the weapon strikes only one.
export function mark(target) {
  const several = aiming().querySelector(".several");
  if (!several) return false;
  several.checked = true;
  target.ariaPressed = target.ariaPressed === "true" ? null : "true";
  return true;
}

// Attacks those who are marked or, if nobody is, this target.
export function strike(target) {
  const form = aiming();
  const marked = all(".target[aria-pressed=true]");
  const names = (marked.length || !target ? marked : [target]).map(({ value }) => value);
  const inputs = names.map((value) => Object.assign(document.createElement("input"), { type: "hidden", name: "who", value }));
  form.querySelector(".targets").replaceChildren(...inputs);
  form.requestSubmit();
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
  } else if (button?.matches(".strike")) {
    event.preventDefault();
    strike();
  }
});

document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".target")) lastTargets.set(aiming().elements.by.value, target.value);
});

document.addEventListener("change", ({ target }) => {
  if (target.matches(".several:not(:checked)")) for (const each of all(".target")) each.ariaPressed = null;
});

document.addEventListener("keydown", (event) => {
  // Enter among the options must not send an attack that has no target yet.
  if (event.key !== "Enter" || !event.target.matches(".aiming :is(input, select)")) return;
  event.preventDefault();
  focusTarget();
});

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

// A player who is reading the log is brought back to their weapons when their turn comes.
const turn = document.getElementById("turn");
let wasMine = Boolean(turn?.querySelector(".yours"));
function onRedraw() {
  const isMine = Boolean(turn.querySelector(".yours"));
  if (isMine && !wasMine) scrollTo({ top: 0 });
  wasMine = isMine;
}
if (turn) new MutationObserver(onRedraw).observe(turn, { childList: true, subtree: true });
