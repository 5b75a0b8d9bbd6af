// The box for known damage in each of the GM's rows.
import { isBusy } from "./dom.js";

const on = (type, work) => document.addEventListener(type, ({ target }) => target.matches(".harm") && work(target), { capture: true });

// On a slow link the next number may be typed before the last is answered. It must stay in its box.
const retyped = new WeakSet();
const clear = (form) => retyped.has(form) || form.reset();
document.addEventListener("input", ({ target }) => target.form?.matches(".harm") && retyped.add(target.form));
document.addEventListener("focusin", ({ target }) => target.form?.matches(".harm[aria-busy]") && target.select());

// The focus leaves at once, so that the next key is a command and not more typing.
on("submit", (form) => {
  if (isBusy(form)) return;
  retyped.delete(form);
  form.closest(".card").focus();
});
on("played", clear);
on("played-after-all", clear);
on("not-played", (form) => {
  if (document.activeElement !== form.closest(".card")) return;
  form.elements.amount.focus();
  form.elements.amount.select();
});
