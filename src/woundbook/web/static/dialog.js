// The one dialog, and the passing message at the foot of the page.
const dialog = document.getElementById("dialog");
const toast = document.getElementById("toast");
let timer;

export function say(message) {
  toast.textContent = message;
  clearTimeout(timer);
  timer = setTimeout(() => (toast.textContent = ""), 4000);
}

export const UNREACHABLE = "The table cannot be reached. Try again.";

export async function openDialog(address) {
  try {
    const response = await fetch(address);
    if (response.ok) showDialog(await response.text());
    else say((await response.json()).detail);
  } catch {
    say(UNREACHABLE);
  }
}

export function showDialog(html) {
  dialog.innerHTML = html;
  if (!dialog.open) dialog.showModal();
  offerSuggestions(dialog);
  const first = "select:invalid, input[type=number], input:not([type]), textarea, .menu button";
  dialog.querySelector(".chips label:has(:checked)")?.scrollIntoView({ block: "nearest" });
  dialog.querySelector(first)?.focus();
}

// A field's suggestions are those of whoever is chosen as `by`.
export function offerSuggestions(within) {
  const by = within.querySelector("[name='field.by']")?.value;
  for (const button of within.querySelectorAll("[data-by]")) button.hidden = button.dataset.by !== by;
}

dialog.addEventListener("change", () => offerSuggestions(dialog));
dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());
