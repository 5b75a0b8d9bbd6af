// Undo and Redo. Each click counts, and acts on what the one before it left.
import { clearProblems, say } from "./messages.js";
import { refresh } from "./regions.js";
import { send } from "./send.js";

const bar = document.getElementById("history");
const clicks = [];

bar?.addEventListener("click", async ({ target }) => {
  if (!target.matches("button") || clicks.push(target.id) > 1) return;
  let marks = Object.fromEntries([...bar.querySelectorAll("button")].map(({ id, value }) => [id, value]));
  while (clicks.length) {
    const [verb] = clicks;
    const reply = marks[verb] ? await send(bar, new FormData(), `${verb}/${marks[verb]}`) : { marks };
    say(reply.detail ?? reply.message ?? `There is nothing to ${verb}.`, reply);
    if (reply.detail) clicks.splice(1);
    else clearProblems(performance.now());
    marks = reply.marks ?? {};
    if (clicks.length === 1) await refresh();
    clicks.shift();
  }
});
