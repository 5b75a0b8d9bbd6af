// The Encounters page: what its controls save. `encounter_odds.js` has the odds beside it.
import { editQueue } from "./edits.js";
import { chosenLine, chooseLine, numberOf, sayOfSearch, terms, updateOdds } from "./encounter_odds.js";
import { clearProblems, say, showProblem } from "./messages.js";
import { progressBar } from "./progress.js";
import { refresh } from "./regions.js";

const TYPING_MS = 300;
const SEARCH_SECONDS = 120;
const SEARCHES = { fit: "Trying numbers…", build: "Trying mixes…" };
const STATES = { saving: "Saving…", waiting: "Not saved yet. Trying again…", saved: "Saved" };
const [main, form, search, saving] = ["prepare", "lines", "search", "saving"].map((id) => document.getElementById(id));
main.classList.toggle("no-odds", !document.getElementById("chances"));
const problem = form.querySelector("[role=alert]");
// Undo and Redo may bring back any name that the encounter has had on this page.
const names = [form.dataset.name];
let name = form.dataset.name;
let isLeaving = false;
const halfTyped = new Set();
// One click may leave the name and press a button. The second edit must not erase the first's refusal.
let pressedAt = 0;
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (pressedAt = performance.now()), { capture: true });

const bar = progressBar(document.getElementById("progress"), (words) => sayOfSearch(`So far, ${words}`, "build"));

const queue = editQueue({
  // A new name may be ahead in the queue, but an edit from before a reload keeps its own.
  prepare: (edit) => ({ ...edit.fields, name: names.includes(edit.name) ? name : edit.name }),
  async answered(edit, reply) {
    if (reply.detail) showProblem(form, reply.detail);
    else clearProblems(edit.pressedAt);
    if (edit.what in SEARCHES) {
      bar.stop();
      sayOfSearch(reply.found ?? "", edit.what);
    }
    if (reply.message) say(reply.message);
    if ((isLeaving = Boolean(reply.go))) return location.assign(reply.go);
    if (reply.renamed && names.includes(edit.name)) {
      names.unshift((name = reply.renamed));
      main.dataset.follows = `encounters/live?${new URLSearchParams(names.map((each) => ["name", each]))}`;
    }
    await refresh();
    if (reply.line !== undefined) chooseLine(reply.line);
    if (edit.address.endsWith("add") && form.scrollHeight > form.clientHeight) {
      form.querySelector(`[data-line="${reply.line}"]`)?.scrollIntoView({ block: "nearest" });
    }
    if (document.activeElement === document.body && edit.address.endsWith("remove")) form.querySelector(".member button")?.focus();
  },
  changed(state) {
    saving.textContent = state === "saved" && problem.textContent ? "" : STATES[state];
    saving.dataset.state = state;
    settle();
  },
});

function edit(what, fields, more) {
  const address = what === "npcs" ? "bestiary/npcs" : `encounters/${what}`;
  const lasting = what !== "start" && !(what in SEARCHES);
  if (isLeaving || (!lasting && queue.holds(address))) return;
  sayOfSearch(SEARCHES[what] ?? "", what);
  if (what in SEARCHES) bar.start();
  queue.add({ what, address, name, fields, lasting, pressedAt, ...more });
}

// Once all is saved, the controls show what the campaign holds, but for one that is half typed.
function settle() {
  if (queue.isBusy()) return updateOdds({ paused: true });
  name = form.dataset.name;
  history.replaceState(history.state, "", `encounters?${new URLSearchParams({ name })}`);
  for (const control of form.querySelectorAll("input, select")) {
    if (halfTyped.has(control)) continue;
    if (control.type === "checkbox") control.checked = control.defaultChecked;
    else if (control.matches("select")) control.selectedIndex = control.querySelector("[selected]")?.index ?? 0;
    else if (control.value !== control.defaultValue) control.value = control.defaultValue;
  }
  updateOdds();
}

function save(control, delay) {
  halfTyped.add(control);
  if (!control.validity.valid || (control.required && !control.value.trim())) return;
  halfTyped.delete(control);
  if (control.name === "to") return edit("rename", { to: control.value });
  const owner = { ...control.closest(".member, [data-hero]")?.dataset };
  const ticked = control.name === "first" ? (control.checked ? "enemies" : "party") : control.checked;
  const fields = { ...owner, [control.name]: control.type === "checkbox" ? ticked : control.value };
  const what = owner.hero ? "hero" : owner.member ? "change" : "opening";
  edit(what, fields, { control: JSON.stringify([owner, control.name]), delay });
}

function setNumber(input, number) {
  input.value = Math.min(Math.max(number, input.min), input.max);
  save(input, TYPING_MS);
}

form.addEventListener("input", ({ target }) => {
  if (target.name === "to") halfTyped.add(target);
  else save(target, target.type === "number" ? TYPING_MS : 0);
});
form.addEventListener("change", ({ target }) => target.name === "to" && save(target));
form.addEventListener("focusout", ({ target }) => {
  if (!halfTyped.delete(target)) return;
  if (target.type === "number") say(`That must be a whole number from ${target.min} to ${target.max}.`);
  else if (!target.value.trim()) say("An encounter needs a name.");
  settle();
});
form.addEventListener("submit", (event) => event.preventDefault());
// Someone who closes or reloads the page while typing a name has still typed it.
addEventListener("pagehide", () => halfTyped.has(form.elements.to) && save(form.elements.to));

search.addEventListener("submit", (event) => {
  event.preventDefault();
  const box = search.elements.search;
  if (box.value.trim()) edit("add", Object.fromEntries(new FormData(search)));
  box.select();
});

// The search and its filters go along to another encounter.
document.getElementById("saved").addEventListener("click", ({ target: link }) => {
  if (!link.pathname?.endsWith("/encounters")) return;
  const query = new URLSearchParams(link.search);
  for (const [field, value] of new FormData(search)) query.set(field, value);
  link.search = query;
});

main.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { edit: what, step, number } = button?.dataset ?? {};
  const row = button?.closest(".member") ?? chosenLine();
  if (step) {
    const input = button.parentElement.querySelector("input");
    setNumber(input, (input.valueAsNumber || Number(input.min)) + Number(step));
  }
  if (number !== undefined) setNumber(numberOf(row), button.value);
  if (!what) return;
  const fields = { ...row?.dataset, ...(button.dataset.mob && { mob: button.dataset.mob }), ...terms(), ...(button.name && { [button.name]: button.value }) };
  if (what === "build") Object.assign(fields, Object.fromEntries(new FormData(search)));
  edit(what, fields, { seconds: what in SEARCHES ? SEARCH_SECONDS : undefined });
});

new MutationObserver(settle).observe(form, { attributes: true, attributeFilter: ["data-version", "data-name"] });
// The browser's Back button may bring the page back as it was left.
addEventListener("pageshow", () => (isLeaving = false));
settle();
