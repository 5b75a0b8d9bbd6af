// Getting into a seat: by the token in a link's fragment, which no proxy or log sees, by a link
// that is pasted in, or by a seat that this browser has held before.
import { ROOT, knownSeats } from "./known_seats.js";
import { UNREACHABLE, get, post } from "./requests.js";

const RETRY_MS = 2000;
const NO_SEAT = "This link does not open a seat. Ask the GM to open your campaign, or for a new link.";
const status = document.getElementById("joining");
const pasted = document.getElementById("pasted-link");

// Throws if the table cannot be reached.
async function join(token) {
  const headers = { Authorization: `Bearer ${token}` };
  const reply = await post(new URL("join", ROOT), new FormData(), { headers });
  if (reply.go) return location.replace(new URL(reply.go, ROOT));
  status.textContent = reply.status === 401 && !reply.revoked ? NO_SEAT : reply.detail;
}

async function returnToKnownSeat() {
  for (const seat of knownSeats()) {
    if ((await get(`${seat}enter`)).html) return location.replace(`${seat}enter`);
  }
  if (status.textContent) status.textContent = NO_SEAT;
}

async function start() {
  const token = location.hash.match(/token=([\w-]+)/)?.[1];
  const isAtRoot = new URL(".", location).href === ROOT.href;
  try {
    if (token) await join(token);
    else if (isAtRoot && !location.search) await returnToKnownSeat();
  } catch {
    status.textContent = "The table cannot be reached. Trying again…";
    setTimeout(start, RETRY_MS);
  }
}

pasted.form.addEventListener("submit", (event) => {
  event.preventDefault();
  const token = pasted.value.trim().match(/(?:token=|^(?=[\w-]+$))([\w-]+)/)?.[1];
  if (token) join(token).catch(() => (status.textContent = UNREACHABLE));
  else status.textContent = "That is not a seat's link, which has token= in it.";
});

addEventListener("hashchange", start);
start();
