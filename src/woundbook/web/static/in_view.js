// Keeping what matters on the table page in view, as it is redrawn.
import { all } from "./dom.js";

const board = document.querySelector(".board");
const root = document.documentElement;
const SMALLEST_SCALE = 0.35;
const overflows = (element) => element.scrollHeight > element.clientHeight + 1;
let turn;

// Nobody can scroll a television, so a crowd is set in columns, and smaller until all of it fits.
function fitScreen() {
  const fits = () => !all(".rows").some(overflows);
  root.style.setProperty("--scale", 1);
  board.classList.remove("crowded");
  board.classList.toggle("crowded", !fits());
  for (let scale = 0.95; !fits() && scale > SMALLEST_SCALE; scale *= 0.93) root.style.setProperty("--scale", scale);
}

function followTurn() {
  const row = document.querySelector(".compact.now, .yours");
  const now = row && row.id + document.querySelector(".round").textContent;
  if (now === turn) return;
  turn = now;
  // A player who is reading the log is brought back to their weapons.
  if (row?.matches(".yours")) scrollTo({ top: 0 });
  else if (row && overflows(row.parentElement)) row.scrollIntoView({ block: "nearest" });
}

function update() {
  if (document.body.matches(".screen")) fitScreen();
  followTurn();
}

board.addEventListener("redrawn", update);
addEventListener("resize", update);
addEventListener("load", update);
