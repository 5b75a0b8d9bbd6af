// What a weapon's line or an effect means, and how it may go on, shown while it is typed.
import { all, setChildren } from "./dom.js";
import { post } from "./requests.js";

const DELAY_MS = 120;
const placeOf = (box) => box.parentElement.querySelector(".reading");
export const completionsOf = (box) => all("button", placeOf(box));
const timers = new WeakMap();

async function read(box) {
  if (!box.isConnected) return;
  const line = box.value;
  const fields = new FormData(box.form);
  for (const [name, value] of Object.entries({ line, of: box.dataset.reads, do: box.form.dataset.do ?? "" })) fields.set(name, value);
  const { reading = "", is_wrong: isWrong = false, completions = [] } = await post("reading", fields).catch(() => ({}));
  if (box.value !== line) return;
  const [words, choices] = placeOf(box).children;
  words.textContent = reading;
  // Half a word is no mistake while it can still be completed.
  words.className = isWrong ? (completions.length ? "unfinished" : "wrong") : "";
  if (choices.contains(document.activeElement)) return;
  const button = ([value, textContent, title]) => Object.assign(document.createElement("button"), { type: "button", className: "small", value, textContent, title });
  setChildren(choices, completions.map(button));
  if (document.activeElement === box) placeOf(box).scrollIntoView({ block: "nearest" });
}

function onTyping({ target }) {
  if (!target.matches("[data-reads]")) return;
  clearTimeout(timers.get(target));
  timers.set(target, setTimeout(read, DELAY_MS, target));
}
document.addEventListener("input", onTyping);
document.addEventListener("focusin", onTyping);

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".reading button")) return;
  const box = target.closest(".reading").parentElement.querySelector("[data-reads]");
  box.value = target.value;
  box.focus();
  box.dispatchEvent(new Event("input", { bubbles: true }));
});
