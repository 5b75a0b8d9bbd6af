// The page of several fights in a row. Its address holds the chain, so it can be kept or reloaded.
import { setBusy } from "./dom.js";
import { follow } from "./live.js";
import { morph, parse } from "./morph.js";
import { progressBar } from "./progress.js";
import { refiner } from "./refining.js";
import { get } from "./requests.js";

const [form, chain, forecast, problem] = ["evening", "chain", "forecast", "odds-problem"].map((id) => document.getElementById(id));
const narrow = matchMedia("(max-width: 40rem)");
const bar = progressBar(document.getElementById("progress"));
const query = () => String(new URLSearchParams(new FormData(form)));

const odds = refiner(show);

function show({ lost, detail, result, more }) {
  problem.textContent = lost ? "The odds could not be fetched. Trying again…" : (detail ?? "");
  if (lost) return;
  morph(forecast, result ?? "");
  setBusy(forecast, false);
  if (!more) bar.stop();
}

const update = follow(async (signal) => {
  const asked = query();
  const { html } = await get(`evening?${asked}`, { signal });
  if (!html || query() !== asked) return;
  morph(chain, parse(html).getElementById("chain"));
  for (const select of chain.querySelectorAll("select")) select.selectedIndex = select.querySelector("[selected]")?.index ?? 0;
  history.replaceState(history.state, "", `evening?${query()}`);
  if (!chain.querySelector("[name=fight]").value) {
    odds.stop();
    return show({ result: '<p class="hint">Pick the first fight.</p>' });
  }
  setBusy(forecast, true);
  bar.start();
  odds.start(`evening/odds?${query()}${narrow.matches ? "&narrow=yes" : ""}`);
});

for (const [source, type] of [[form, "input"], [narrow, "change"]]) source.addEventListener(type, () => update({ abort: true }));
