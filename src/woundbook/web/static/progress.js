// A bar that shows how this seat's forecast is getting on. A quick one never shows it.
import { get } from "./requests.js";

const EVERY_MS = 400;

// `noted(words)` is told what the work has found so far.
export function progressBar(bar, noted = () => {}) {
  let timer;

  function askSoon() {
    const own = (timer = setTimeout(async () => {
      const { done = 0, note } = await get("progress").catch(() => ({}));
      if (timer !== own) return;
      bar.value = done;
      bar.hidden = false;
      if (note) noted(note);
      askSoon();
    }, EVERY_MS));
  }

  function stop() {
    clearTimeout(timer);
    timer = null;
    bar.hidden = true;
  }

  return { start: () => timer || askSoon(), stop };
}
