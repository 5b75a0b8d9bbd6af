// What buttons and controls do. Pages say which with `data-` attributes.
import { openDialog } from "./dialog.js";
import "./forms.js";
import "./history.js";
import "./line.js";
import { connect } from "./live.js";

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { open, close, fills, ticks } = button?.dataset ?? {};
  if (open) openDialog(open);
  if (close !== undefined) button.closest("dialog").close();
  if (fills) {
    const input = document.getElementById(fills);
    input.value = button.textContent;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
  if (ticks) {
    for (const box of button.form.querySelectorAll("[type=checkbox]")) box.checked = box.matches(ticks);
  }
  if (button?.id === "theme") {
    const root = document.documentElement;
    const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    localStorage.theme = root.dataset.theme = dark ? "light" : "dark";
  }
});

document.addEventListener("input", ({ target }) => {
  if (target.form?.matches("[data-navigates]")) {
    const query = new URLSearchParams(new FormData(target.form));
    const who = document.querySelector("#odds select[name='field.who'], #odds [name='field.who']:checked");
    if (who) query.set("who", who.value);
    location.search = query;
  }
  if (target.closest("[data-outdates-result]")) target.form.querySelector("[data-result]").replaceChildren();
  if (target.id === "dice") localStorage.dice = target.value;
});

const dice = document.getElementById("dice");
if (dice && localStorage.dice) dice.value = localStorage.dice;

if (document.querySelector(".top, #locked-out")) connect();
