// The quiet line of a fight's odds. It follows the table, and nothing waits for it.
import { follow } from "./live.js";
import { refiner } from "./refining.js";

// The table is redrawn first, and a run of quick actions asks only once.
const DELAY_MS = 250;
const STALE_MS = 1200;
const line = document.getElementById("fight-odds");
const [toggle, words] = ["input", ".words"].map((selector) => line.querySelector(selector));
let staleTimer;

const odds = refiner((reply) => {
  if (reply.lost && line.hidden) return;
  if (reply.lost) return void (line.dataset.stale = "");
  show(reply.detail ? `They cannot be worked out: ${reply.detail}` : reply.words, reply.about);
  line.hidden = !words.textContent;
});

function show(text, about = text) {
  clearTimeout(staleTimer);
  staleTimer = null;
  delete line.dataset.stale;
  words.textContent = text;
  words.title = about;
}

function update() {
  line.classList.toggle("on", toggle.checked);
  if (!toggle.checked) {
    odds.stop();
    line.hidden = false;
    return show("");
  }
  staleTimer ??= setTimeout(() => line.toggleAttribute("data-stale", Boolean(words.textContent)), STALE_MS);
  odds.start("fight-odds", DELAY_MS);
}

toggle.checked = localStorage.fightOdds !== "off";
toggle.addEventListener("change", () => {
  localStorage.fightOdds = toggle.checked ? "on" : "off";
  update();
});
follow(update);
// While an attack is aimed, its targets' chances need the processor more.
document.addEventListener("armed", odds.stop);
document.addEventListener("disarmed", update);
