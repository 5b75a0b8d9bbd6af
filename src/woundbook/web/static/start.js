// Runs before the page is drawn, so a dim table gets no flash of white.
{
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const setTheme = () => (document.documentElement.dataset.theme = localStorage.theme || (dark.matches ? "dark" : "light"));
  dark.addEventListener("change", setTheme);
  setTheme();
}

// A page is unseen until all its scripts have run. Before that, a tap would be lost, or
// the browser would send a form itself and show the bare reply.
{
  const RETRY_MS = 2000;
  const ownAddress = document.currentScript.src;
  let lostAFile = false;

  function show() {
    document.body.removeAttribute("inert");
    document.querySelector("[autofocus]")?.focus();
  }

  // Reloading while the table is out of reach would leave the browser's own error page.
  function reloadOnceReachable() {
    setTimeout(async () => {
      const stop = new AbortController();
      setTimeout(() => stop.abort(), 4 * RETRY_MS);
      const reply = await fetch(ownAddress, { signal: stop.signal }).catch(() => null);
      if (reply?.ok) location.reload();
      else reloadOnceReachable();
    }, RETRY_MS);
  }

  addEventListener("error", ({ target }) => (lostAFile ||= target.matches?.("script, [rel=stylesheet]")), true);
  addEventListener("DOMContentLoaded", () => (lostAFile ? reloadOnceReachable() : show()));
}
