// Sending a form so that it acts once, and doing what the reply says.
import { openDialog, showDialog } from "./dialog.js";
import { follow } from "./live.js";
import { clearProblems, say, showProblem } from "./messages.js";
import { morph } from "./morph.js";
import { refresh } from "./regions.js";
import { UNREACHABLE, get, post } from "./requests.js";

const UPLOAD_SECONDS = 120;
// Someone may already be tapping again when the outcome of the first tap turns up.
const GRACE_MS = 2000;

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// A request whose reply was lost keeps its key until its outcome has been shown. Until then,
// sending it again is a retry, which cannot act twice. After that, it is a new request.
const lost = new Map();

const findLost = follow(async (signal) => {
  for (const [request, tap] of lost) {
    if (tap.found) continue;
    const reply = await get(`outcome?key=${tap.key}`, { signal });
    if (reply.detail || lost.get(request) !== tap) continue;
    if (reply.confirm) {
      lost.delete(request);
      continue;
    }
    tap.found = true;
    setTimeout(() => lost.get(request) === tap && lost.delete(request), GRACE_MS);
    clearProblems(performance.now());
    tap.form.dispatchEvent(new CustomEvent("played-after-all", { detail: tap.fields }));
    obey(tap.form, reply);
  }
});

// Gives the reply. If nothing was done it has `detail`, which is for the caller to show.
export async function send(form, fields, address = form.getAttribute("action") ?? "") {
  const files = [...fields.values()].filter((value) => value instanceof File && value.name);
  const asked = [...fields].filter(([name]) => !["confirmed", "touched"].includes(name));
  const request = JSON.stringify([address, ...asked, ...files.map((file) => [file.name, file.lastModified])]);
  const key = lost.get(request)?.key ?? newKey();
  lost.delete(request);
  let reply;
  try {
    const seconds = form.enctype === "multipart/form-data" ? UPLOAD_SECONDS : undefined;
    reply = await post(address, fields, { headers: { "Idempotency-Key": key }, seconds });
  } catch (error) {
    const unreadable = await firstUnreadable(files);
    if (unreadable) {
      for (const input of form.querySelectorAll("[type=file]")) input.value = "";
      return { detail: `${unreadable.name} has changed since you chose it. Choose it again.` };
    }
    lost.set(request, { key, form, fields });
    findLost();
    return { detail: error.detail ?? UNREACHABLE, passing: true };
  }
  if (!reply.confirm) return reply;
  if (!confirm(reply.confirm)) return { detail: "", declined: true };
  fields.set("confirmed", "yes");
  return send(form, fields, address);
}

// A browser refuses to send a file that has changed on disk since it was chosen.
async function firstUnreadable(files) {
  const reads = await Promise.allSettled(files.map((file) => file.arrayBuffer()));
  return files.find((_file, index) => reads[index].status === "rejected");
}

// Sends a form, and shows what came of it. Gives the reply.
export async function submit(form, fields, address) {
  const begunAt = performance.now();
  const reply = await send(form, fields, address);
  if (reply.detail) showProblem(form, reply.detail, reply);
  else if (!reply.declined) {
    clearProblems(begunAt);
    await obey(form, reply);
  }
  return reply;
}

export async function obey(form, reply) {
  if (reply.go) return location.assign(reply.go);
  if (reply.open) return openDialog(reply.open, reply.seconds);
  if (reply.result) return morph(form.querySelector("[data-result]"), reply.result);
  if (reply.dialog) return showDialog(reply.dialog);
  if (!reply.stay) form.closest("dialog")?.close();
  say(reply.message ?? "");
  await refresh();
}
