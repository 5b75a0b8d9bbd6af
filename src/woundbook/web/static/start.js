// Runs before the page is drawn, so a dim table gets no flash of white.
document.documentElement.dataset.theme = localStorage.theme ?? "";

// A page is inert and unseen until all its scripts have run. Before that, a tap would be lost, or
// the browser would send a form itself and show the bare reply.
{
  const RETRY_MS = 2000;
  const ownAddress = document.currentScript.src;
  let lostAFile = false;

  function show() {
    document.body.inert = false;
    document.querySelector("[autofocus]")?.focus();
  }

  // Reloading while the table is out of reach would leave the browser's own error page.
  function reloadOnceReachable() {
    setTimeout(async () => {
      const reply = await fetch(ownAddress, { signal: AbortSignal.timeout(4 * RETRY_MS) }).catch(() => null);
      if (reply?.ok) location.reload();
      else reloadOnceReachable();
    }, RETRY_MS);
  }

  addEventListener("error", ({ target }) => (lostAFile ||= target.matches?.("script, [rel=stylesheet]")), true);
  addEventListener("DOMContentLoaded", () => (lostAFile ? reloadOnceReachable() : show()));
}
