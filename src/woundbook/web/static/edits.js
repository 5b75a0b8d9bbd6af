// A page's edits, sent one at a time and in order. Each is sent again, under the same key, until
// the server answers, and those that are still unsent outlast a reload.
import { post } from "./requests.js";
import { newKey } from "./send.js";

const RETRY_MS = 1000;
const STORE = `edits ${location.pathname}`;

// `prepare(edit)` gives the fields to send, `answered(edit, reply)` is awaited after each reply, and
// `changed(state)` is told "saving", "waiting" or "saved".
export function editQueue({ prepare, answered, changed }) {
  const edits = JSON.parse(sessionStorage[STORE] ?? "[]");
  const store = () => (sessionStorage[STORE] = JSON.stringify(edits.filter((edit) => edit.lasting)));
  const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
  let isSending = false;

  async function sendAll() {
    if (isSending || !edits.length) return;
    isSending = true;
    changed("saving");
    while (edits.length) {
      const [edit] = edits;
      while (edits.length === 1 && Date.now() < edit.after) await pause(50);
      edit.sent ??= prepare(edit);
      store();
      const options = { headers: { "Idempotency-Key": edit.key }, seconds: edit.seconds };
      const reply = await post(edit.address, new URLSearchParams(edit.sent), options).catch(() => null);
      if (reply) {
        edits.shift();
        store();
        await answered(edit, reply);
      } else {
        changed("waiting");
        await pause(RETRY_MS);
      }
    }
    isSending = false;
    changed("saved");
  }

  // An edit waits `delay` ms, so that a later one of the same `control` can replace it.
  function add({ delay = 0, ...edit }) {
    edit.after = Date.now() + delay;
    const last = edits[edits.length - 1];
    if (edit.control && last?.control === edit.control && !last.sent) Object.assign(last, edit);
    else edits.push({ ...edit, key: newKey() });
    store();
    sendAll();
  }

  queueMicrotask(sendAll);
  return { add, holds: (address) => edits.some((edit) => edit.address === address), isBusy: () => isSending };
}
