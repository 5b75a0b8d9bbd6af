// What buttons and controls do. Pages say which with `data-` attributes.
import { openDialog } from "./dialog.js";
import "./forms.js";
import "./history.js";
import "./keys.js";
import "./line.js";
import { connect } from "./live.js";
import { fieldsOf, touched } from "./morph.js";
import "./named_rows.js";
import "./news.js";
import "./previewing.js";
import "./readings.js";
import { submit } from "./send.js";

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
    for (const box of button.form.querySelectorAll(".chips input")) box.checked = JSON.parse(ticks).includes(box.value);
    button.dispatchEvent(new Event("input", { bubbles: true }));
  }
  if (button?.id === "theme") {
    const root = document.documentElement;
    localStorage.theme = root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
  }
});

document.addEventListener("input", ({ target }) => {
  if (target.form?.matches("[data-navigates]")) {
    const query = new URLSearchParams(new FormData(target.form));
    const who = document.querySelector("#odds select[name='field.who'], #odds [name='field.who']:checked");
    if (who) query.set("who", who.value);
    location.search = query;
  }
  if (target.form?.matches("[data-setting]")) saveSetting(target);
});

// A setting is the table's. Saved or not, its control ends by showing what the table has.
async function saveSetting(control) {
  const { value, form } = control;
  await submit(form, fieldsOf(form));
  if (control.value !== value) return;
  touched.delete(control);
  form.reset();
}

if (document.querySelector(".top, #locked-out")) connect();
