// Staying in step with the table, trying again, and saying so while a page is out of step.
//
// A page polls the table's revision, which works through any proxy. An event stream only makes it
// poll sooner. A browser allows six connections to one server, so its windows share one stream.
import { rememberSeat } from "./known_seats.js";
import { get } from "./requests.js";

const POLL_MS = 1000;
const POLL_TIMEOUT_SECONDS = 4;
const followers = new Set();
const troubles = new Map();
export let revision;

function report(source, error) {
  const was = troubles.size;
  if (error) troubles.set(source, error.detail ?? "Reconnecting…");
  else troubles.delete(source);
  showTrouble();
  if (was && !troubles.size) document.dispatchEvent(new Event("reconnected"));
}

export function showTrouble() {
  const [words] = troubles.values();
  for (const badge of document.querySelectorAll(".offline")) {
    badge.hidden = !words;
    if (words && badge.textContent !== words) badge.textContent = words;
  }
}

// Runs `work` one at a time, and again until it does not throw. Calls made meanwhile share one
// further run. With `abort`, a call first stops the run that is under way.
function retried(work) {
  let running = Promise.resolve();
  let queued, stop, timer;
  async function run() {
    queued = null;
    clearTimeout(timer);
    const { signal } = (stop = new AbortController());
    try {
      await work(signal);
      report(work, null);
    } catch (error) {
      if (signal.aborted) return;
      report(work, error);
      timer = setTimeout(again, POLL_MS);
    }
  }
  function again({ abort = false } = {}) {
    if (abort) stop?.abort();
    return (queued ??= running = running.then(run));
  }
  return again;
}

// Runs `work(signal)` once the page is connected, and after each change to the table. Gives a
// function that runs it at other times.
export function follow(work) {
  const again = retried(work);
  followers.add(again);
  if (revision) again();
  return again;
}

const poll = retried(async (signal) => {
  const reply = await get("revision", { signal, seconds: POLL_TIMEOUT_SECONDS });
  // The page for someone without a seat polls too, and gives way when the seat is back.
  const isLockedOut = Boolean(document.getElementById("locked-out"));
  if ((reply.status === 401) !== isLockedOut) location.reload();
  if (reply.status === 401) return;
  if (!reply.revision) throw reply;
  if (reply.revision === revision) return;
  if (!revision) rememberSeat();
  revision = reply.revision;
  if (performance.now() - lastEvent > 10 * POLL_MS) takeStream();
  for (const again of followers) again();
});

const windows = new BroadcastChannel(import.meta.url); // one site may have several tables
let stream;
let lastEvent = -Infinity;

function takeStream() {
  if (document.hidden || (stream && stream.readyState !== EventSource.CLOSED)) return;
  windows.postMessage("taken");
  stream = new EventSource("events");
  stream.onmessage = () => {
    windows.postMessage("changed");
    onEvent();
  };
}

function onEvent() {
  lastEvent = performance.now();
  if (!document.hidden) poll();
}

windows.onmessage = ({ data }) => (data === "taken" ? stream?.close() : onEvent());

export function connect() {
  const wake = () => document.hidden || poll();
  setInterval(wake, POLL_MS);
  addEventListener("online", wake);
  addEventListener("pagehide", () => stream?.close());
  document.addEventListener("visibilitychange", () => (document.hidden ? stream?.close() : poll({ abort: true })));
  poll();
}
