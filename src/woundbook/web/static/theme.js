// Runs before the page is drawn, so a dim table gets no flash of white.
document.documentElement.dataset.theme = localStorage.theme ?? "";
