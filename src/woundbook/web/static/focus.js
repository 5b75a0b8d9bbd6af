// Moving between the quick entry and a question, by keyboard.
const line = document.querySelector("#line input");

export const isPhone = () => matchMedia("(pointer: coarse)").matches;
export const questions = () => [...document.querySelectorAll(".pending.asked")];
export const nextQuestion = () => document.querySelector(".asked.for-gm") ?? questions()[0];
const focusLine = () => line?.focus({ preventScroll: true });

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

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const inQuestion = target.closest(".pending");
  const toLine = key === "/" && (inQuestion || !target.closest("input, textarea, dialog"));
  const question = nextQuestion();
  const enters = target === line && !line.value && (key === "Enter" || (key === "Tab" && !event.shiftKey));
  if (line && toLine) focusLine();
  else if (inQuestion && key === "Escape") leaveQuestion();
  else if (question && enters) focusQuestion(question);
  else return;
  event.preventDefault();
});
