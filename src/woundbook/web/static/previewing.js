// The import's preview: it goes when the form changes, and chosen files are previewed at once.
import { all, isBusy, setChildren } from "./dom.js";

const overtaken = new WeakSet();
const hasFiles = (form) => all("[type=file]", form).some((input) => input.files.length);

function renew(form) {
  setChildren(form.querySelector("[data-result]"));
  if (isBusy(form)) overtaken.add(form);
  else if (hasFiles(form)) form.querySelector("[data-previews]").click();
}

document.addEventListener("input", ({ target }) => {
  if (!target.closest("[data-outdates-result]")) return;
  if (target.name === "to") target.form.classList.toggle("to-bestiary", target.value === "bestiary");
  if (target.matches("textarea")) setChildren(target.form.querySelector("[data-result]"));
  else renew(target.form);
});

function answered({ target: form, type }) {
  const button = form.querySelector("[data-previews]");
  if (!button || !form.isConnected) return;
  if (overtaken.delete(form)) renew(form);
  // On a laptop, the preview begins below the dialog's edge.
  else if (type === "played") button.scrollIntoView({ block: "start" });
}
for (const type of ["played", "not-played"]) document.addEventListener(type, answered);
