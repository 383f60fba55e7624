// The theme follows the system until the reader chooses. It is set before the page is first drawn.
(() => {
  const KEY = "regresslib-theme";
  const system = matchMedia("(prefers-color-scheme: dark)");
  const bySystem = () => (system.matches ? "dark" : "light");
  let chosen = null;

  function show() {
    const theme = (document.documentElement.dataset.theme = chosen ?? bySystem());
    document.getElementById("theme")?.setAttribute("aria-pressed", theme === "dark");
  }
  function recall() {
    try {
      chosen = localStorage.getItem(KEY);
    } catch {} // a browser that stores nothing
    show();
  }
  document.addEventListener("click", ({ target }) => {
    if (!target.closest("#theme")) return;
    const other = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
    chosen = other === bySystem() ? null : other; // to switch back is to follow the system again
    show();
    try {
      chosen ? localStorage.setItem(KEY, chosen) : localStorage.removeItem(KEY);
    } catch {}
  });
  system.addEventListener("change", show);
  for (const name of ["storage", "pageshow", "DOMContentLoaded"]) addEventListener(name, recall);
  recall();
})();
