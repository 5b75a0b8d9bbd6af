// A link's token is in its fragment, which no proxy or log sees. This trades it for a cookie.
import { post } from "./requests.js";

const RETRY_MS = 2000;
const status = document.getElementById("joining");

async function join() {
  const token = location.hash.match(/token=([\w-]+)/)?.[1];
  try {
    const headers = token ? { Authorization: `Bearer ${token}` } : {};
    const reply = await post("join", new FormData(), { headers });
    if (reply.go) return location.replace(reply.go);
    const dead = "This link does not open a seat. Ask the GM to open your campaign, or for a new link.";
    status.textContent = reply.status === 401 ? dead : reply.detail;
  } catch {
    status.textContent = "The table cannot be reached. Trying again…";
    setTimeout(join, RETRY_MS);
  }
}

addEventListener("hashchange", join);
join();
