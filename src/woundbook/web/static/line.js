// The quick entry. Its box is free at once for the next line, and keeps the focus.
import { focusQuestion, questions } from "./focus.js";
import { clearProblems, say, showProblem } from "./messages.js";
import { fieldsOf } from "./morph.js";
import { obey, send } from "./send.js";

const form = document.getElementById("line");
const box = form?.elements.line;
let lines = Promise.resolve();
let begunAt = 0;
// The last line that was not played, and whether it was typed over rather than corrected.
let refused = null;

box?.addEventListener("beforeinput", () => {
  const replacesAll = box.selectionEnd - box.selectionStart === box.value.length;
  if (replacesAll) begunAt = performance.now();
  if (refused && !replacesAll && box.value === refused.line) refused = null;
});

box?.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") clearProblems(performance.now());
});

form?.addEventListener("played-after-all", ({ detail: fields }) => {
  if (box.value === fields.get("line")) box.value = "";
  refused = null;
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
  clearProblems(begun);
  // Someone who types two lines without looking up must still learn that the first was not played.
  const missed = refused && refused.line !== line && performance.now() - refused.at < 10_000;
  const message = [reply.message, missed && `Not played: ${refused.line} (${refused.reason})`];
  refused = null;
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
