// The GM's single keys. A button names its own in `aria-keyshortcuts`, and `keys.html` lists them all.
import { aiming, mark, strike } from "./attack.js";
import { focusQuestion, nextQuestion } from "./focus.js";

const shown = (selector, within = document) => [...within.querySelectorAll(selector)].filter((each) => each.offsetParent);
const ROW_CONTROLS = [".target", ".harm [name=amount]", "button.mark", ".opens"];
const ARROWS = { ArrowUp: -1, ArrowDown: 1, ArrowLeft: 0, ArrowRight: 0 };

// Goes to this control in the row that has the focus, or else in the first that has one.
function focusInRow(control, firstTeam) {
  const places = [document.activeElement.closest(".compact"), document.getElementById(firstTeam), document];
  places.flatMap((place) => (place ? shown(control, place) : []))[0]?.focus();
}

const KEYS = {
  A: () => shown("[name=attacker]")[0]?.focus(),
  D: () => focusInRow(".harm [name=amount]", document.querySelector("#npcs .now") ? "party" : "npcs"),
  G: () => focusInRow("button.mark", "party"),
  O: () => aiming() && shown("input, select", aiming())[0]?.focus(),
  Q: () => nextQuestion() && focusQuestion(nextQuestion()),
};

// Up and down go through the rows, and left and right cross to the other side.
function move(from, key) {
  const control = ROW_CONTROLS.find((each) => from.matches(each));
  if (!control) return focusInRow(aiming() ? ".target" : ".opens", "party");
  const controls = shown(control);
  if (ARROWS[key]) return controls.at((controls.indexOf(from) + ARROWS[key]) % controls.length).focus();
  const distance = (each) => Math.abs(each.getBoundingClientRect().y - from.getBoundingClientRect().y);
  const across = controls.filter((each) => each.closest(".team") !== from.closest(".team"));
  across.sort((a, b) => distance(a) - distance(b))[0]?.focus();
}

// What a key does in a box or a list, if anything. Letters there are typing.
function inBox({ key, target }) {
  if (target.matches("[name=attacker]") && key === "Enter") return () => target.blur();
  if (target.matches(".harm input") && key in ARROWS && !target.value) return () => move(target, key);
  if (key !== "Escape") return null;
  return () => {
    if (target.matches(".harm input")) target.form.reset();
    if (target.closest(".aiming")) aiming().querySelector("[data-disarms]").click();
    target.blur();
  };
}

function onBoard({ key, shiftKey, target }) {
  if (key in ARROWS) return target.closest(".side") ? null : () => move(target, key);
  if (target.matches(".target") && key === "Enter") return () => strike(target);
  if (target.matches(".target") && key === " ") return () => mark(target) || strike(target);
  const isLetter = /^[a-z]$/i.test(key);
  const name = isLetter ? `${shiftKey ? "Shift+" : ""}${key.toUpperCase()}` : key;
  const [button] = shown(`[aria-keyshortcuts="${CSS.escape(name)}"]`);
  return button ? () => button.click() : KEYS[name];
}

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (document.querySelector("dialog[open]")) return;
  const work = event.target.matches("input:not([type=checkbox]), select, textarea") ? inBox(event) : onBoard(event);
  if (!work) return;
  event.preventDefault();
  // A key that is held down must not run through everyone's turns.
  if (!event.repeat || event.key in ARROWS) work();
});
