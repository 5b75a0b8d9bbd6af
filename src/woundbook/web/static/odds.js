// The Odds page: a new forecast whenever the numbers or the table change.
import { setBusy } from "./dom.js";
import { follow } from "./live.js";
import { fieldsOf, morph } from "./morph.js";
import { progressBar } from "./progress.js";
import { post } from "./requests.js";

const form = document.getElementById("odds");
const forecast = document.getElementById("forecast");
const problem = document.getElementById("odds-problem");
const bar = progressBar(document.getElementById("progress"));
const narrow = matchMedia("(max-width: 40rem)");
// Counts the changes to the form, so that an answer to an older question is never shown as new.
let asked = 0;
let timer;

const calculate = follow(async (signal) => {
  const [question, fields] = [asked, fieldsOf(form)];
  if (narrow.matches) fields.append("narrow", "yes");
  setBusy(forecast, true);
  bar.start();
  let reply;
  try {
    reply = await post("odds", fields, { signal, seconds: 120 });
  } catch (error) {
    // It is tried again by itself. Meanwhile the old figures may answer another question.
    if (question === asked) show({ detail: "The odds could not be fetched. Trying again…" });
    throw error;
  }
  if (question === asked) show(reply);
});

function show({ result, detail }) {
  bar.stop();
  problem.textContent = detail ?? "";
  morph(forecast, result ?? "");
  setBusy(forecast, false);
}

function askAgain() {
  asked += 1;
  setBusy(forecast, true);
  clearTimeout(timer);
  timer = setTimeout(() => calculate({ abort: true }), 250);
}

// The menu of a sweep's figures belongs to the form, but is drawn with the result.
document.addEventListener("input", ({ target }) => (target === form || target.form === form) && askAgain());
narrow.addEventListener("change", askAgain);
// Ticking someone onto one side of a fight takes them off the other.
form.addEventListener("click", ({ target }) => {
  const other = { party: "enemies", enemies: "party" }[target.name];
  if (!other || !target.checked) return;
  for (const box of form.querySelectorAll(`[name=${other}]`)) if (box.value === target.value) box.checked = false;
});
form.addEventListener("submit", (event) => event.preventDefault());
