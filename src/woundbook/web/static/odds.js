// The odds page: a new forecast whenever the numbers or the table change.
import { offerSuggestions } from "./dialog.js";
import { post } from "./forms.js";
import { coalesced } from "./live.js";

const form = document.getElementById("odds");
const forecast = document.getElementById("forecast");

export const calculate = coalesced(async () => {
  forecast.ariaBusy = "true";
  const reply = await post(form, new FormData(form));
  document.getElementById("odds-problem").textContent = reply.detail ?? "";
  forecast.innerHTML = reply.result ?? "";
  forecast.ariaBusy = null;
});

let timer;
form?.addEventListener("input", () => {
  offerSuggestions(form);
  clearTimeout(timer);
  timer = setTimeout(calculate, 150);
});
if (form) offerSuggestions(form);
