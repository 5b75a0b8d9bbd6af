// Sending a form without leaving the page, and doing what the reply says.
import { UNREACHABLE, openDialog, say, showDialog } from "./dialog.js";
import { refresh } from "./live.js";

const line = document.querySelector("#line input");
const dice = () => document.getElementById("dice")?.value ?? "none";

// By the second tap of two, another button may have taken the first one's place.
let tap = { timeStamp: -Infinity };
document.addEventListener(
  "click",
  (event) => {
    if (!event.detail || !event.target.closest("button")) return;
    const near = Math.hypot(event.clientX - tap.clientX, event.clientY - tap.clientY) < 20;
    if (near && event.timeStamp - tap.timeStamp < 350) {
      event.preventDefault();
      event.stopPropagation();
    } else tap = event;
  },
  { capture: true },
);

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  if (form.ariaBusy || form.id === "odds") return;
  const fields = new FormData(form, event.submitter);
  fields.set("dice", dice());
  if (form.id === "line") return sendLine(form, fields);
  form.ariaBusy = "true";
  await send(form, fields);
  form.ariaBusy = null;
});

// The box is free at once for the next line, and lines are played in the order typed.
let lines = Promise.resolve();
function sendLine(form, fields) {
  const typed = line.value;
  line.value = "";
  if (!typed.trim()) return;
  lines = lines.then(async () => {
    if (await send(form, fields)) return;
    if (line.value) say(`Not played: ${typed}`);
    else line.value = typed;
  });
}

export async function post(form, fields, headers = {}) {
  const body = form.enctype === "multipart/form-data" ? fields : new URLSearchParams(fields);
  const response = await fetch(form.getAttribute("action") ?? "", { method: "POST", body, headers });
  return response.status === 413 ? { detail: "That is too large." } : response.json();
}

// A request whose reply was lost keeps its key, so that trying it again cannot act twice.
const unanswered = new Map();

async function send(form, fields) {
  const request = JSON.stringify([form.getAttribute("action"), ...fields]);
  const key = unanswered.get(request) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  let reply = { detail: UNREACHABLE };
  try {
    reply = await post(form, fields, { "Idempotency-Key": key });
    unanswered.clear();
  } catch {
    unanswered.set(request, key);
  }
  const problem = form.querySelector(".problem") ?? form.closest("dialog")?.querySelector(".problem");
  if (problem) problem.textContent = reply.detail ?? "";
  if (reply.detail) {
    if (!problem?.isConnected) say(reply.detail);
  } else if (reply.confirm) {
    fields.set("confirmed", "yes");
    return confirm(reply.confirm) && send(form, fields);
  } else if (reply.go) location.assign(reply.go);
  else if (reply.open) await openDialog(reply.open);
  else if (reply.result) form.querySelector("[data-result]").innerHTML = reply.result;
  else await finish(form, reply);
  return !reply.detail;
}

async function finish(form, reply) {
  if (reply.dialog) showDialog(reply.dialog);
  else form.closest("dialog")?.close();
  say(reply.message ?? "");
  const asked = () => [...document.querySelectorAll(".pending.asked")];
  const before = new Set(asked().map((each) => each.id));
  await refresh();
  const next = asked().find((each) => !before.has(each.id));
  next?.scrollIntoView({ block: "nearest" });
  // A GM who types on must not answer a player's question by accident.
  const typesOn = form.id === "line" && (line.value || (dice() !== "none" && !next?.matches(".for-gm")));
  // On a phone, focusing a box would cover the buttons with a keyboard.
  const phone = matchMedia("(pointer: coarse)").matches;
  if (next && !typesOn) next.querySelector(phone ? ".default" : ".default, input[name=answer]")?.focus();
  else if (form.matches(".question") && !phone) line?.focus({ preventScroll: true });
}
