// Moving the focus between the quick entry, a question, the rows, and a form's boxes.
import { all, shown } from "./dom.js";

export const line = document.querySelector("#line input");
export const isPhone = () => matchMedia("(pointer: coarse)").matches;
export const questions = () => all(".pending.asked");
export const nextQuestion = () => document.querySelector(".asked.for-gm") ?? questions()[0];
export const focusLine = () => line?.focus({ preventScroll: true });

// After a question, someone who was typing lines goes on typing. Anyone else has the single keys.
let wasTyping = false;
document.addEventListener("focusin", ({ target }) => {
  if (!target.closest(".pending")) wasTyping = target === line;
});
export const leaveQuestion = () => (wasTyping ? focusLine() : document.activeElement.blur());

export function focusQuestion(question) {
  question.scrollIntoView({ block: "nearest" });
  // On a phone, focusing a box would cover the buttons with a keyboard.
  question.querySelector(isPhone() ? ".default" : ".default, input[name=answer]")?.focus();
}

export function focusNextBox(box) {
  const boxes = all("input:not([type=hidden]):not([type=checkbox])", box.closest("[data-enter=next]"));
  const next = boxes.find((each) => box.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_FOLLOWING);
  (next ?? box.form.querySelector(".primary"))?.focus();
}

// Goes to this control in the row that has the focus, or else in the first that has one.
export function focusInRow(control, firstTeam) {
  const places = [document.activeElement.closest(".compact"), document.getElementById(firstTeam), document];
  places.flatMap((place) => (place ? shown(control, place) : []))[0]?.focus();
}

// To the next of these controls, or the one before.
export function moveAmong(controls, from, arrow) {
  const step = ["ArrowUp", "ArrowLeft"].includes(arrow) ? controls.length - 1 : 1;
  controls[(controls.indexOf(from) + step) % controls.length].focus();
}

const ROW_CONTROLS = [".target", ".harm [name=amount]", "button.mark", ".opens"];

// Up and down go through the rows, and left and right cross to the other side.
// From outside the rows, any arrow goes to `firstControl`.
export function moveInRows(from, arrow, firstControl) {
  const control = ROW_CONTROLS.find((each) => from.matches(each));
  if (!control) return focusInRow(firstControl, "party");
  const controls = shown(control);
  if (["ArrowUp", "ArrowDown"].includes(arrow)) return moveAmong(controls, from, arrow);
  const distance = (each) => Math.abs(each.getBoundingClientRect().y - from.getBoundingClientRect().y);
  const across = controls.filter((each) => each.closest(".team") !== from.closest(".team"));
  across.sort((a, b) => distance(a) - distance(b))[0]?.focus();
}
