// The quick entry. Its box is free at once for the next line, and keeps the focus.
import { focusQuestion, questions } from "./focus.js";
import { clearProblems, say, showProblem } from "./messages.js";
import { fieldsOf } from "./morph.js";
import { obey, send } from "./send.js";

// Someone who begins the next line this soon after a refusal may not have looked up.
const GLANCE_MS = 3000;
const form = document.getElementById("line");
const box = form?.elements.line;
const problem = form?.querySelector("[role=alert]");
let lines = Promise.resolve();
let begunAt = 0;
// The last line that was not played, until it is corrected or deleted.
let refused = null;

box?.addEventListener("beforeinput", ({ inputType }) => {
  const replacesAll = box.selectionEnd - box.selectionStart === box.value.length;
  if (replacesAll) begunAt = performance.now();
  if (box.value === refused?.line && (!replacesAll || inputType.startsWith("delete"))) refused = null;
});

// The reason lies over the turn bar, so it gives way to someone who goes on by mouse.
document.addEventListener("click", ({ target, detail }) => {
  if (problem && detail && target !== box) problem.textContent = "";
});

form?.addEventListener("played-after-all", ({ detail: fields }) => {
  if (box.value === fields.get("line")) box.value = "";
});

form?.addEventListener("submit", (event) => {
  event.preventDefault();
  const fields = fieldsOf(form);
  const begun = begunAt;
  box.value = "";
  if (fields.get("line").trim()) lines = lines.then(() => play(fields, begun));
});

async function play(fields, begun) {
  const line = fields.get("line");
  const before = new Set(questions());
  const reply = await send(form, fields);
  if (reply.declined) return;
  if (reply.detail) return refuse(line, reply);
  const wasShown = problem.textContent;
  clearProblems(begun);
  // Someone who types on without looking up must still learn of a reason that this has erased.
  const missed = wasShown && !problem.textContent && refused && refused.line !== line && begun - refused.at < GLANCE_MS;
  const message = [reply.message, missed && `Not played: ${refused.line} (${refused.reason})`];
  // The next line does not wait for the page to be redrawn.
  obey(form, { ...reply, message: message.filter(Boolean).join(" ") }).then(() => {
    if (reply.focus && !box.value && questions().length) return focusQuestion(questions()[0]);
    const next = questions().find((each) => !before.has(each));
    next?.scrollIntoView({ block: "nearest" });
    if (next && !message.some(Boolean)) say("Enter goes to the question, and Escape comes back.");
  });
  if (!(reply.offer && confirm(reply.offer.question))) return;
  const offered = fieldsOf(form);
  offered.set("line", reply.offer.line);
  await play(offered, begun);
}

function refuse(line, reply) {
  refused = { line, reason: reply.detail, at: performance.now() };
  showProblem(form, box.value ? `Not played: ${line} (${reply.detail})` : reply.detail, reply);
  if (box.value) return;
  box.value = line;
  // Selected, so that the next line replaces it and does not run on from it.
  box.select();
  begunAt = performance.now();
}
