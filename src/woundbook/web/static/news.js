// Tells a player, on any page, what others have done to their character or answered for them.
import { all } from "./dom.js";
import { say } from "./messages.js";

const SHOWN_MS = 15000;

// What came before the page opened is no news. Each redraw asks for what follows the last one.
function tell({ target } = {}) {
  const list = document.getElementById("news");
  const region = list?.closest("[data-follows]");
  if (!region || (target && target !== region)) return;
  const news = all("li", list).map(({ textContent }) => textContent);
  if (news.length) say(news.join("\n"), { ms: SHOWN_MS });
  region.dataset.follows = `${region.dataset.follows.split("?")[0]}?seen=${list.dataset.newest}`;
}

document.addEventListener("redrawn", tell);
tell();
