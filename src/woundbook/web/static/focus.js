// Moving between the quick entry and a question, by keyboard.
const line = document.querySelector("#line input");

export const isPhone = () => matchMedia("(pointer: coarse)").matches;
export const questions = () => [...document.querySelectorAll(".pending.asked")];
export const focusLine = () => line?.focus({ preventScroll: true });

export function focusQuestion(question) {
  question.scrollIntoView({ block: "nearest" });
  // On a phone, focusing a box would cover the buttons with a keyboard.
  question.querySelector(isPhone() ? ".default" : ".default, input[name=answer]")?.focus();
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const inQuestion = target.closest(".pending");
  const leaves = key === "/" ? inQuestion || !target.closest("input, textarea, dialog") : key === "Escape" && inQuestion;
  const question = document.querySelector(".asked.for-gm") ?? questions()[0];
  const enters = target === line && !line.value && (key === "Enter" || (key === "Tab" && !event.shiftKey));
  if (line && leaves) focusLine();
  else if (question && enters) focusQuestion(question);
  else return;
  event.preventDefault();
});
