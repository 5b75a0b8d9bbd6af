// Small helpers for elements, in place of those that the oldest supported browsers lack.
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const shown = (selector, within) => all(selector, within).filter((each) => each.offsetParent && getComputedStyle(each).visibility !== "hidden");

export function setChildren(element, children = []) {
  element.textContent = "";
  element.append(...children);
}

export const isBusy = (element) => element.hasAttribute("aria-busy");
export const setBusy = (element, busy) => (busy ? element.setAttribute("aria-busy", "true") : element.removeAttribute("aria-busy"));
