// Asking for odds in steps: a rough figure at once, then better ones while the reply has `more`.
import { get } from "./requests.js";

const SECONDS = 120;
const RETRY_MS = 1500;

// `show(reply)` gets each answer or refusal. A reply that was lost is shown as `{ lost: true }`,
// and asked for again. Starting anew, or stopping, cancels the server's work on the old question.
export function refiner(show) {
  let running, timer;

  function stop() {
    running?.abort();
    clearTimeout(timer);
  }

  async function ask(address, step) {
    const { signal } = (running = new AbortController());
    const lost = () => ({ lost: true });
    const reply = await get(`${address}${address.includes("?") ? "&" : "?"}step=${step}`, { signal, seconds: SECONDS }).catch(lost);
    if (signal.aborted) return;
    show(reply);
    if (reply.lost) timer = setTimeout(ask, RETRY_MS, address, step);
    else if (reply.more) ask(address, step + 1);
  }

  function start(address, delay = 0) {
    stop();
    timer = setTimeout(ask, delay, address, 0);
  }

  return { start, stop };
}
