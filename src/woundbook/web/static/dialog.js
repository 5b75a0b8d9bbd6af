// The one dialog, which follows the table while it is open.
import { all, setChildren } from "./dom.js";
import { revision } from "./live.js";
import { say } from "./messages.js";
import { refresh, showNotices } from "./regions.js";
import { UNREACHABLE, get } from "./requests.js";

const dialog = document.getElementById("dialog");
// Where typing starts, in order of preference. Enter there must never mean Close.
const FOCUS = ["select:invalid, input[type=number], input:not([type]), textarea", ".foot .primary", ".menu > button, .menu > form button"];
let opening;

export const cancelOpening = () => opening?.abort();

export async function openDialog(address, seconds) {
  cancelOpening();
  const { signal } = (opening = new AbortController());
  const askedAt = revision;
  let isSlow = false;
  const slow = setTimeout(() => {
    isSlow = true;
    say("Working…");
  }, 1000);
  try {
    const reply = await get(address, { signal, seconds });
    if (reply.detail) return say(reply.detail);
    if (isSlow) say("");
    showDialog(reply.html, address, seconds);
    // It missed any change that came while it was on its way.
    if (revision !== askedAt) refresh();
  } catch (error) {
    if (!signal.aborted) say(error.detail ?? UNREACHABLE, { passing: true });
  } finally {
    clearTimeout(slow);
  }
}

export function showDialog(html, address, seconds) {
  dialog.dataset.seconds = seconds ?? "";
  dialog.innerHTML = html;
  dialog.classList.toggle("two-columns", Boolean(dialog.querySelector("[data-wide]")));
  if (address && !dialog.querySelector("[data-still]")) dialog.dataset.follows = address;
  else delete dialog.dataset.follows;
  if (!dialog.open) dialog.showModal();
  showNotices();
  dialog.querySelector(".chips :checked")?.parentElement.scrollIntoView({ block: "nearest" });
  const unfolded = (selector) => all(selector, dialog).filter((each) => !each.closest("details:not([open])"));
  // A long card opens at its top.
  FOCUS.flatMap(unfolded)[0]?.focus({ preventScroll: dialog.matches(".two-columns") });
}

dialog.addEventListener("close", () => {
  if (dialog.open) return;
  delete dialog.dataset.follows;
  setChildren(dialog);
});
