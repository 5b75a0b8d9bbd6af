// Following the table. Only what has changed is replaced, so nobody's typing is lost.
const offline = document.getElementById("offline");
const sent = new WeakMap();
const parts = (root) => [...root.querySelectorAll("[data-live]")];
for (const child of parts(document).flatMap((part) => [...part.children])) sent.set(child, child.outerHTML);

export function follow(onChange) {
  let source, retry;
  function connect() {
    clearTimeout(retry);
    source?.close();
    // A browser allows only six connections to one server, so hidden tabs give theirs up.
    if (document.hidden) return;
    source = new EventSource("events");
    source.onmessage = () => {
      offline.hidden = true;
      onChange();
    };
    source.onerror = () => {
      offline.hidden = false;
      if (source.readyState !== EventSource.CLOSED) return;
      retry = setTimeout(connect, 1000);
      refresh();
    };
  }
  document.addEventListener("visibilitychange", connect);
  connect();
}

// Runs `work` one at a time. Calls made meanwhile share a single further run.
export function coalesced(work) {
  let running = Promise.resolve();
  let queued = null;
  return () => {
    queued ??= running = running.then(() => {
      queued = null;
      return work().catch(() => {}); // the stream's own error shows that the table is away
    });
    return queued;
  };
}

export const refresh = coalesced(async () => {
  const response = await fetch(document.querySelector("[data-follows]")?.dataset.follows ?? "");
  if (response.status === 401) location.reload();
  if (!response.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  const wasAsked = document.querySelector(".asked");
  for (const part of parts(fresh)) update(document.getElementById(part.id), [...part.children]);
  // Someone who has scrolled down the log must still see that the table waits for them.
  if (!wasAsked) document.querySelector(".player .asked, .asked.for-gm")?.scrollIntoView({ block: "nearest" });
});

function update(part, wanted) {
  const old = new Map([...part.children].map((child) => [child.id, child]));
  const focused = document.activeElement;
  const children = wanted.map((child) => {
    const kept = old.get(child.id);
    if (kept && sent.get(kept) === child.outerHTML) return kept;
    sent.set(child, child.outerHTML);
    if (kept) child.classList.add("changed");
    return child;
  });
  const leaving = [...old.values()].filter((child) => !children.includes(child));
  const hadFocus = leaving.find((child) => child.contains(focused));
  for (const child of leaving) child.remove();
  children.forEach((child, index) => {
    if (part.children[index] !== child) part.insertBefore(child, part.children[index] ?? null);
  });
  for (const child of leaving) carryOver(child, document.getElementById(child.id), child === hadFocus && focused);
}

function carryOver(from, to, focused) {
  if (!to) return;
  for (const input of from.querySelectorAll("input[id]")) {
    const same = document.getElementById(input.id);
    if (same) same.value = input.value;
  }
  if (!focused) return;
  const controls = [...to.querySelectorAll("button, input:not([type=hidden])")];
  const twin = controls.find((each) => each.id === focused.id && each.textContent === focused.textContent);
  (twin ?? controls[0])?.focus({ preventScroll: true });
}
