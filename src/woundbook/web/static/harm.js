// The box for known damage in each of the GM's rows.
const on = (type, work) => document.addEventListener(type, ({ target }) => target.matches(".harm") && work(target), { capture: true });

// The focus leaves at once, so that the next key is a command and not more typing.
on("submit", (form) => form.closest(".card").focus());
on("played", (form) => form.reset());
on("played-after-all", (form) => form.reset());
on("not-played", (form) => {
  if (document.activeElement !== form.closest(".card")) return;
  form.elements.amount.focus();
  form.elements.amount.select();
});
