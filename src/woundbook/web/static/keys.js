// The one place that decides where a key press goes. The first of these that applies gets it:
// an open dialog, the box that has the focus, a waiting question, and then the page.
// A button names its own key in `aria-keyshortcuts`, and `keys.html` lists the GM's.
import { aiming, awaitsOptions, disarm, focusTarget, mark, strike } from "./aiming.js";
import { cancelOpening } from "./dialog.js";
import { all, shown } from "./dom.js";
import { focusInRow, focusLine, focusNextBox, focusQuestion, leaveQuestion, line, moveAmong, moveInRows, nextQuestion } from "./focus.js";
import { clearProblems, say } from "./messages.js";
import { completionsOf } from "./readings.js";

// A letter that another follows this soon starts a word, such as `next`, and is no command.
const WORD_MS = 300;
const isLetter = (key) => /^\p{L}$/u.test(key);
const isArrow = (key) => key.startsWith("Arrow");
const nameOf = ({ key, shiftKey }) => (isLetter(key) ? `${shiftKey ? "Shift+" : ""}${key.toUpperCase()}` : key);

const MOVES = {
  "+": () => aiming() && shown(".tick input, select", aiming())[0]?.focus(),
  D: () => focusInRow(".harm [name=amount]", document.querySelector("#enemies .now") ? "party" : "enemies"),
  G: () => focusInRow("button.mark", "party"),
  M: () => shown("#moves button")[0]?.focus(),
  Q: () => nextQuestion() && focusQuestion(nextQuestion()),
};

// Each of these gives the work that a key does, or nothing to leave the key to the browser.

function inDialog({ key, target }) {
  if (key === "Enter" && target.matches("[data-enter=next] input")) return () => focusNextBox(target);
  if (key === "ArrowDown" && target.matches("[data-reads]") && completionsOf(target)[0]) return () => completionsOf(target)[0].focus();
  if (isArrow(key) && target.matches(".reading button")) return () => moveAmong([...target.parentElement.children], target, key);
  if (key === "Enter" && target.matches(".named-rows textarea")) return () => target.form.querySelector(".primary").click();
  // The rest of a word whose first letter opened the dialog. Its Enter must press nothing.
  if (isLetter(key) && target.matches("button")) return () => target.blur();
}

function inBox({ key, shiftKey, target }) {
  const question = nextQuestion();
  const goesOn = key === "Enter" || (key === "Tab" && !shiftKey);
  if (target === line && !line.value && goesOn && question) return () => focusQuestion(question);
  if (target.closest(".pending")) return { "/": line && focusLine, Escape: leaveQuestion }[key];
  // Enter among a weapon's options must not send an attack that has no target yet.
  if (key === "Enter" && target.closest(".aiming")) return focusTarget;
  if (key === "Enter" && target.matches("[name=attacker]")) return () => target.blur();
  if (isArrow(key) && target.matches(".harm input") && !target.value) return () => moveInRows(target, key);
  if (key !== "Escape" || !line) return null;
  return () => {
    if (target === line) clearProblems(performance.now());
    if (target.matches(".harm input")) target.form.reset();
    if (target.closest(".aiming")) disarm();
    target.blur();
  };
}

// While a question waits, no key passes the turn or starts an attack.
function atQuestion(press, question) {
  const { key, target } = press;
  const hasFocus = question.contains(target);
  if (hasFocus && key === "Escape") return leaveQuestion;
  // A GM answers for a player only on purpose, from within the question.
  if (hasFocus || question.matches(".for-gm")) {
    const option = pressing(press.key.toUpperCase(), question);
    const box = /^\d$/.test(key) && question.querySelector("input[name=answer]");
    if (option || box) return option ?? (() => typeInto(box, key));
  }
  const movesTheFight = key !== "Escape" && pressing(nameOf(press), document.getElementById("turn"));
  return movesTheFight ? () => say("A question waits. Q goes to it.") : onPage(press);
}

function onPage(press) {
  const { key, target } = press;
  if (target.matches(".target") && key === "Enter") return () => strike(target);
  if (target.matches(".target") && key === " ") return () => mark(target) || strike(target);
  if (target.matches(".aiming input") && key === "Enter") return focusTarget;
  if (isArrow(key) && target.matches("#moves button")) return () => moveAmong(shown("#moves button"), target, key);
  const name = nameOf(press);
  const button = pressing(name, document.querySelector(".desk, #history")) ?? pressing(name, document.getElementById("turn"));
  if (button || !line) return button;
  if (key === "/") return focusLine;
  if (isArrow(key)) return target.closest(".side") ? null : () => moveInRows(target, key, aiming() ? ".target" : ".opens");
  return MOVES[name];
}

function pressing(name, within) {
  const [button] = within ? shown(`[aria-keyshortcuts="${CSS.escape(name)}"]`, within) : [];
  return button && (() => button.click());
}

function typeInto(box, text) {
  box.focus();
  box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
}

// The letters typed so far outside any box, and the command that the first of them would be.
let word = { letters: "" };

function endWord() {
  const { command, timer } = word;
  clearTimeout(timer);
  word = { letters: "" };
  command?.();
}

// A word picks the question's option that it spells, or else goes to the quick entry.
function addLetter(key, command, question) {
  const letters = word.letters + key;
  clearTimeout(word.timer);
  word = { letters, command: letters === key ? command : null, timer: setTimeout(endWord, WORD_MS) };
  if (word.command) return;
  const option = question && all(".option", question).find(({ value }) => value.startsWith(letters.toLowerCase()));
  if (option) return option.focus();
  endWord();
  cancelOpening();
  if (!line) return;
  line.select();
  typeInto(line, letters);
}

// On a slow link, keys may be typed ahead of a weapon's options. They wait for them, in order.
const early = [];
document.addEventListener("options-shown", () => early.splice(0).forEach((press) => workFor(press)?.()));
document.addEventListener("disarmed", () => early.splice(0));

function workFor(event) {
  const { key, shiftKey } = event;
  // U twice is two undos.
  if (!isLetter(key) || key === word.letters) endWord();
  const target = document.activeElement;
  const press = { key, shiftKey, target };
  if (document.querySelector("dialog[open]")) return inDialog(press);
  if (target.matches("input:not([type=checkbox]), select, textarea")) return inBox(press);
  const question = target.closest(".asked") ?? nextQuestion();
  // An option switches at once, so that several can be typed in a row.
  if (awaitsOptions() && key !== "Escape" && (early.length || isLetter(key) || key === "+")) return () => early.push(press);
  const option = isLetter(key) && !question && !word.letters && pressing(key.toUpperCase(), aiming());
  if (option) return option;
  const work = question ? atQuestion(press, question) : onPage(press);
  if (!isLetter(key) || !(line || question)) return work;
  // This only moves the focus to a list, where the next letter picks from it.
  const list = !work && !word.letters && nameOf(press) === "A" && shown("[name=attacker]")[0];
  return list ? () => list.focus() : () => addLetter(key, work, question);
}

document.addEventListener("keydown", (event) => {
  if (!event.key || event.key === "Shift" || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  // A key that is held down must not run through everyone's turns, or all of an action's questions.
  const isHeld = event.repeat && !isArrow(event.key) && event.key !== "Tab";
  if (isHeld && !event.target.matches("input, select, textarea")) return event.preventDefault();
  const work = workFor(event);
  if (!work) return;
  event.preventDefault();
  work();
});
