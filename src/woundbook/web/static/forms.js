// Sending a form without leaving the page, and doing what the reply says.
import { UNREACHABLE, say, showDialog } from "./dialog.js";
import { refresh } from "./live.js";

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
  fields.set("dice", document.getElementById("dice")?.value ?? "ask");
  form.ariaBusy = "true";
  await send(form, fields);
  form.ariaBusy = null;
});

// An edited form is a new request, not a second try at the old one.
document.addEventListener("input", ({ target }) => delete target.form?.dataset.key);

export async function post(form, fields, headers = {}) {
  const body = form.enctype === "multipart/form-data" ? fields : new URLSearchParams(fields);
  const response = await fetch(form.getAttribute("action") ?? "", { method: "POST", body, headers });
  return response.json();
}

async function send(form, fields) {
  // The key outlives a lost reply, so that trying again cannot act twice.
  form.dataset.key ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
  let reply = { detail: UNREACHABLE };
  try {
    reply = await post(form, fields, { "Idempotency-Key": form.dataset.key });
    delete form.dataset.key;
  } catch {}
  const problem = form.querySelector(".problem") ?? form.closest("dialog")?.querySelector(".problem");
  if (problem) problem.textContent = reply.detail ?? "";
  if (reply.detail) {
    if (!problem?.isConnected) say(reply.detail);
  } else if (reply.confirm) {
    fields.set("confirmed", "yes");
    if (confirm(reply.confirm)) await send(form, fields);
  } else if (reply.go) location.assign(reply.go);
  else if (reply.result) form.querySelector("[data-result]").innerHTML = reply.result;
  else await finish(form, reply);
}

async function finish(form, reply) {
  const inDialog = form.closest("dialog");
  if (reply.dialog) showDialog(reply.dialog);
  else inDialog?.close();
  if (form.matches("[data-clears]")) form.reset();
  say(reply.message ?? "");
  const asked = () => [...document.querySelectorAll(".pending.asked")];
  const before = new Set(asked().map((each) => each.id));
  await refresh();
  const next = asked().find((each) => !before.has(each.id));
  next?.scrollIntoView({ block: "nearest" });
  // On a phone, focusing the dice box would cover the buttons with a keyboard.
  const control = matchMedia("(pointer: coarse)").matches ? ".default" : ".default, [name=answer]:not(button)";
  if (next) next.querySelector(control)?.focus();
  else if (form.matches(".question") && matchMedia("(pointer: fine)").matches) {
    document.querySelector("[name=line]")?.focus({ preventScroll: true });
  }
}
