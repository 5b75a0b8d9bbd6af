// The odds beside an encounter. In a game without them, these do nothing.
import { openDialog } from "./dialog.js";
import { setBusy, setChildren } from "./dom.js";
import { morph } from "./morph.js";
import { refiner } from "./refining.js";

const byId = (id) => document.getElementById(id);
const [form, panel, blank, verdict] = ["lines", "chances", "no-odds", "verdict"].map(byId);
const [tuning, chosen, watching, glance] = ["tuning", "chosen", "watching", "glance"].map(byId);
const PARTS = ["verdict", "span", "figures", "curve"];
const WATCH_SECONDS = 60;
let asked;
let isPaused = false;

const odds = refiner((reply) => {
  blank.textContent = reply.lost ? "The odds could not be fetched. Trying again…" : reply.detail ? `The odds cannot be worked out: ${reply.detail}` : "";
  if (reply.lost) return;
  for (const part of reply.parts ? Object.keys(reply.parts) : PARTS) draw(part, reply.parts?.[part]);
  setBusy(panel, reply.more);
});

function draw(id, html = "") {
  morph(byId(id), html);
  byId(id).classList.remove("stale");
  // On a phone the figures are far below the controls, so the verdict stays at the foot.
  glance.textContent = [...verdict.children].map((each) => each.textContent).join(": ");
  glance.hidden = watching.hidden = !glance.textContent;
}

export const terms = () => Object.fromEntries(new FormData(byId("terms") ?? undefined));
export const numberOf = (line) => line.querySelector("[name=mob]") ?? line.querySelector("[name=copies]");
export const chosenLine = () => form.querySelector(`[data-line="${chosen?.value}"]`);

export function chooseLine(line) {
  if (!panel) return;
  listLines();
  chosen.value = line;
}

// What a search is doing or has found, under the button that began it.
export function sayOfSearch(words, what = "fit") {
  if (!panel) return;
  byId("fitted").textContent = what === "fit" ? words : "";
  byId("built").textContent = what === "fit" ? "" : words;
}

function listLines() {
  const wanted = [...form.querySelectorAll(".member")].map(({ dataset }) => new Option(dataset.member, dataset.line));
  const texts = (options) => JSON.stringify([...options].map((option) => option.text));
  if (texts(wanted) === texts(chosen.options)) return;
  // At first it is the most numerous, whose number tunes the fight most finely.
  const numbers = [...form.querySelectorAll(".member")].map((each) => numberOf(each).valueAsNumber);
  const same = wanted.findIndex((option) => option.text === chosen.selectedOptions[0]?.text);
  const line = same < 0 ? numbers.indexOf(Math.max(...numbers)) : same;
  setChildren(chosen, wanted);
  chosen.selectedIndex = line;
}

// Asks again if the question differs. While edits are being saved, the old figures are dimmed.
export function updateOdds({ paused = false } = {}) {
  if (!panel) return;
  listLines();
  isPaused = paused;
  const { name, version, noOdds } = form.dataset;
  const question = paused ? "" : String(new URLSearchParams({ name, version, line: chosen.value, ...terms() }));
  if (question === asked) return;
  asked = question;
  odds.stop();
  blank.textContent = noOdds || (verdict.hasChildNodes() ? "" : "Playing the fight…");
  tuning.hidden = Boolean(noOdds);
  setBusy(panel, !noOdds);
  for (const part of PARTS) noOdds ? draw(part) : byId(part).classList.add("stale");
  if (!noOdds && !paused) odds.start(`encounters/odds?${question}`);
}

watching?.addEventListener("click", ({ target }) => {
  const which = target.dataset.watch;
  if (which) openDialog(`watch?${new URLSearchParams({ name: form.dataset.name, which, ...terms() })}`, WATCH_SECONDS);
});

document.addEventListener("input", ({ target }) => {
  if (target !== chosen && !target.closest("#terms")) return;
  sayOfSearch("");
  updateOdds({ paused: isPaused });
});
