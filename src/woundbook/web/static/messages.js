// What a page says: a passing message at its foot, and the reason beside a form that was refused.
const toast = document.getElementById("toast");
const problems = new Map();
let timer;

// A `passing` message or problem is about the connection, and goes when that is back.
export function say(message, { passing = false, ms = 4000 + 40 * message.length } = {}) {
  toast.textContent = message;
  toast.toggleAttribute("data-passing", passing);
  repeatInDialog();
  clearTimeout(timer);
  if (message) timer = setTimeout(() => say(""), ms);
}

// A dialog covers the foot of the page.
function repeatInDialog() {
  const place = document.querySelector("dialog .said");
  if (place) place.textContent = toast.textContent;
}

export function showProblem(form, words, { passing = false } = {}) {
  const place = form.querySelector("[role=alert]") ?? form.closest("dialog")?.querySelector("[role=alert]");
  if (!place?.isConnected) return say(words, { passing });
  place.textContent = words;
  // A dialog's foot is always in view.
  if (!place.closest("dialog .foot")) place.scrollIntoView({ block: "nearest" });
  problems.set(place, { shownAt: performance.now(), passing });
}

function clear(isOver) {
  for (const [place, problem] of problems) {
    if (!isOver(problem)) continue;
    place.textContent = "";
    problems.delete(place);
  }
}

// A success ends only those problems that could be seen when it was begun.
export const clearProblems = (begunAt) => clear(({ shownAt }) => shownAt <= begunAt);

document.addEventListener("reconnected", () => {
  clear(({ passing }) => passing);
  if (toast.hasAttribute("data-passing")) say("");
});
