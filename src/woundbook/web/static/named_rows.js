// A list that is edited a row each, such as weapons. Its last row is always empty, for one more.
import { all } from "./dom.js";

const TEXT_BOXES = "input:not([type]), textarea";

function onEdit(list) {
  // From now on the rows are the person's, and a redraw leaves them alone.
  list.dataset.keep = "";
  const last = list.lastElementChild;
  if (!all(TEXT_BOXES, last).some(({ value }) => value)) return;
  const empty = last.cloneNode(true);
  for (const input of all(TEXT_BOXES, empty)) input.value = "";
  for (const part of all(".reading > *", empty)) part.textContent = "";
  list.append(empty);
}

document.addEventListener("input", ({ target }) => {
  if (!target.matches(".named-rows [name]")) return;
  onEdit(target.closest(".named-rows"));
  if (target.rows && target.scrollHeight > target.clientHeight) target.style.height = `${target.scrollHeight + 2}px`;
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".named-rows > div > button")) return;
  const row = target.parentElement;
  const list = row.parentElement;
  row.nextElementSibling.querySelector("input").focus();
  row.remove();
  onEdit(list);
});
