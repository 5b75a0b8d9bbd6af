// Forms: one tap plays once, and Back brings typing back.
import { isBusy, setBusy } from "./dom.js";
import { focusQuestion, isPhone, leaveQuestion, questions } from "./focus.js";
import { fieldsOf, touched } from "./morph.js";
import { submit } from "./send.js";

// By the second tap of two, another button may have taken the first one's place.
let tap = { timeStamp: -Infinity };
document.addEventListener(
  "click",
  (event) => {
    if (!event.detail || !event.target.closest("button") || event.target.closest("#history, [data-repeats]")) return;
    const near = Math.hypot(event.clientX - tap.clientX, event.clientY - tap.clientY) < 20;
    // The system's own idea of a double click may be slower.
    if (near && (event.detail === 2 || event.timeStamp - tap.timeStamp < 350)) {
      event.preventDefault();
      event.stopPropagation();
    } else tap = event;
  },
  { capture: true },
);

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  if (isBusy(form) || form.matches("[data-own-submit]")) return;
  const before = new Set(questions());
  setBusy(form, true);
  const reply = await submit(form, fieldsOf(form, event.submitter));
  // It stays busy while the next page is on its way. Back may bring this one out again.
  if (reply.go) return addEventListener("pageshow", () => setBusy(form, false), { once: true });
  setBusy(form, false);
  form.dispatchEvent(new Event(reply.detail || reply.declined ? "not-played" : "played", { bubbles: true }));
  if (reply.detail || document.activeElement.matches("input:not([type]), dialog *")) return;
  const next = questions().find((each) => !before.has(each));
  if (next) focusQuestion(next);
  else if (form.matches(".question") && !isPhone()) leaveQuestion();
});

// A browser restores some controls and not others, so it is told to restore none.
const restoring = [...document.querySelectorAll("form[data-restores]")];
for (const form of document.querySelectorAll("form[data-restores], form[data-navigates]")) form.autocomplete = "off";
addEventListener("pageshow", () => document.querySelectorAll("form[data-navigates]").forEach((form) => form.reset()));

for (const form of restoring) {
  const name = form.getAttribute("id");
  const saved = history.state?.[name] && new URLSearchParams(history.state[name]);
  for (const control of saved ? form.querySelectorAll("[name]:not([type=hidden])") : []) {
    if (saved.getAll("touched").includes(control.name)) touched.add(control);
    if (control.type === "checkbox") control.checked = saved.getAll(control.name).includes(control.value);
    else if (saved.has(control.name)) control.value = saved.get(control.name);
  }
  form.addEventListener("input", () => {
    history.replaceState({ ...history.state, [name]: String(new URLSearchParams(fieldsOf(form))) }, "");
  });
}
