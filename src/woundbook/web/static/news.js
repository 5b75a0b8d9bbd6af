// Tells a player, on any page, what others have done to their character or answered for them.
import { all } from "./dom.js";
import { say } from "./messages.js";

const SHOWN_MS = 15000;
// The newest entry in the log when last looked at. What came before the page opened is no news.
let seen = Infinity;

function tell() {
  const list = document.getElementById("news");
  if (!list) return;
  const news = all("li", list).filter(({ value }) => value > seen);
  if (news.length) say(news.map(({ textContent }) => textContent).join("\n"), { ms: SHOWN_MS });
  seen = Number(list.dataset.newest);
}

document.addEventListener("redrawn", tell);
tell();
