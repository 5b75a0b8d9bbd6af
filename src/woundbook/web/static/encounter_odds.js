// The odds beside an encounter. In a game without them, these do nothing.
import { setBusy, setChildren } from "./dom.js";
import { morph } from "./morph.js";
import { refiner } from "./refining.js";

const byId = (id) => document.getElementById(id);
const [form, panel, blank, figures] = ["lines", "chances", "no-odds", "figures"].map(byId);
const [tuning, chosen, curve, glance] = ["tuning", "chosen", "curve", "glance"].map(byId);
let asked;
let isPaused = false;

const odds = refiner((reply) => {
  blank.textContent = reply.lost ? "The odds could not be fetched. Trying again…" : reply.detail ? `The odds cannot be worked out: ${reply.detail}` : "";
  if (reply.lost) return;
  draw(figures, reply.figures);
  if (reply.curve || reply.detail) draw(curve, reply.curve);
  setBusy(panel, reply.more);
});

function draw(part, html = "") {
  morph(part, html);
  part.classList.remove("stale");
  // On a phone the figures are far below the controls, so the verdict stays at the foot.
  glance.textContent = [...figures.querySelectorAll(".verdict > *")].map((each) => each.textContent).join(": ");
  glance.hidden = !glance.textContent;
}

export const terms = () => Object.fromEntries(new FormData(byId("terms") ?? undefined));
export const chosenLine = () => form.querySelector(`[data-line="${chosen?.value}"]`);

export function chooseLine(line) {
  if (!panel) return;
  listLines();
  chosen.value = line;
}

export function sayOfFit(words) {
  if (panel) byId("fitted").textContent = words;
}

function listLines() {
  const wanted = [...form.querySelectorAll(".member")].map(({ dataset }) => new Option(dataset.member, dataset.line));
  const texts = (options) => JSON.stringify([...options].map((option) => option.text));
  if (texts(wanted) === texts(chosen.options)) return;
  const line = Math.min(Math.max(chosen.selectedIndex, 0), wanted.length - 1);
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
  blank.textContent = noOdds || (figures.hasChildNodes() ? "" : "Playing the fight…");
  tuning.hidden = Boolean(noOdds);
  setBusy(panel, !noOdds);
  for (const part of [figures, curve]) noOdds ? draw(part) : part.classList.add("stale");
  if (!noOdds && !paused) odds.start(`encounters/odds?${question}`);
}

document.addEventListener("input", ({ target }) => {
  if (target !== chosen && !target.closest("#terms")) return;
  sayOfFit("");
  updateOdds({ paused: isPaused });
});
