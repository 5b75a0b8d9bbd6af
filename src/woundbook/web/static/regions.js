// An element with `data-follows` fetches that address again after each change to the table.
// A page then redraws the reply's `data-live` parts, and a dialog redraws all of itself.
import { follow, showTrouble } from "./live.js";
import { fieldsOf, morph, parse } from "./morph.js";
import { get } from "./requests.js";

const queryOf = (form) => String(new URLSearchParams(form ? fieldsOf(form) : ""));

async function redraw(region, signal) {
  const address = region.dataset.follows;
  if (address === undefined) return;
  const form = region.matches("form") ? region : region.querySelector("form[data-refits]");
  const fields = queryOf(form);
  const query = fields && (address.includes("?") ? "&" : "?") + fields;
  const reply = await get(address + query, { signal, seconds: Number(region.dataset.seconds) || undefined });
  if (reply.status === 401 || region.dataset.follows !== address) return;
  // What was typed meanwhile has asked for a newer drawing.
  if (queryOf(form) !== fields) return;
  if (region.matches("dialog")) redrawDialog(region, reply);
  else if (reply.detail) throw reply;
  else redrawParts(region, reply.html);
  showNotices();
  if (queryOf(form) !== fields) form.dispatchEvent(new Event("input", { bubbles: true }));
}

function redrawDialog(dialog, { html, detail }) {
  if (html) morph(dialog, html);
  const notice = dialog.querySelector(".outdated");
  if (notice) notice.textContent = detail ? `Out of date: ${detail}` : "";
}

function redrawParts(region, html) {
  const wasAsked = document.querySelector(".asked");
  for (const part of parse(html).querySelectorAll("[data-live]")) {
    const shown = document.getElementById(part.id);
    if (shown && (shown.closest("[data-follows]") ?? region) === region) morph(shown, part);
  }
  region.dispatchEvent(new Event("redrawn", { bubbles: true }));
  // Someone who has scrolled down the log must still see that the table waits for them.
  if (!wasAsked) document.querySelector(".player .asked, .asked.for-gm")?.scrollIntoView({ block: "nearest" });
}

// A dialog covers the page, so it repeats what the page has to say.
export function showNotices() {
  showTrouble();
  const notice = document.querySelector("dialog .question-waits");
  if (!notice) return;
  const isAsked = document.querySelector(".player .asked, #question-waits a");
  const isMyTurn = document.querySelector(".yours, #question-waits p");
  notice.hidden = !(isAsked || isMyTurn);
  notice.textContent = isAsked ? "A question waits for you at the table." : isMyTurn ? "It is your turn at the table." : "";
}

const regions = [...document.querySelectorAll("[data-follows], dialog")].map((region) => {
  const again = follow((signal) => redraw(region, signal));
  let timer;
  region.addEventListener("input", ({ target }) => {
    if (!target.closest("form[data-follows], form[data-refits]")) return;
    clearTimeout(timer);
    timer = setTimeout(again, target.matches("select, [type=checkbox]") ? 0 : 200);
  });
  region.addEventListener("close", () => again({ abort: true }));
  return again;
});

export const refresh = () => Promise.all(regions.map((again) => again()));
