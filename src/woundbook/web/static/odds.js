// The odds page: a new forecast whenever the numbers or the table change.
import { follow } from "./live.js";
import { post } from "./requests.js";

const form = document.getElementById("odds");
const forecast = document.getElementById("forecast");

const calculate = follow(async () => {
  forecast.ariaBusy = "true";
  const reply = await post("odds", new FormData(form), { seconds: 120 });
  document.getElementById("odds-problem").textContent = reply.detail ?? "";
  forecast.innerHTML = reply.result ?? "";
  forecast.ariaBusy = null;
});

let timer;
form?.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(calculate, 150);
});
