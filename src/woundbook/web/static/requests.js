// Every request that a page makes. Addresses are relative, and none waits for ever.
const SECONDS = 8;
export const UNREACHABLE = "The table cannot be reached. Try again.";

// The reply's status and text. Throws if it is lost or late, or if a proxy answers in its place.
async function request(address, { signal, seconds = SECONDS, ...options } = {}) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(new DOMException("", "TimeoutError")), seconds * 1000);
  signal?.addEventListener("abort", () => stop.abort());
  try {
    const response = await fetch(address, { ...options, signal: stop.signal });
    const { ok, status, headers } = response;
    const text = await response.text();
    if (status === 413) return { status, detail: "That is too large." };
    if (headers.get("Content-Type") === "application/json") return { status, ...JSON.parse(text) };
    if (ok) return { status, html: text };
    throw new Error(`HTTP ${status}`);
  } finally {
    clearTimeout(timer);
  }
}

// Both give a JSON reply's fields, or `html`. A refusal has `detail`. Trouble that may pass throws.
export async function get(address, options) {
  return unlessPassing(await request(address, options));
}

export async function post(address, fields, options) {
  const hasFiles = [...fields.values()].some((value) => value instanceof File);
  const body = hasFiles ? fields : new URLSearchParams(fields);
  return unlessPassing(await request(address, { method: "POST", body, ...options }));
}

function unlessPassing(reply) {
  if (reply.status < 500 && reply.status !== 429) return reply;
  throw Object.assign(new Error(`HTTP ${reply.status}`), { detail: reply.detail });
}
