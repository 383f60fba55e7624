// The site's sliders, over the player that the notebooks use.
document.querySelectorAll(".explorer").forEach(async (figure) => {
  const sliders = [...figure.querySelectorAll("input")];
  const player = regresslibPlayer(figure, "");
  await player.add(Uint8Array.from(atob(figure.dataset.packed), (c) => c.charCodeAt(0)));

  function show() {
    for (const slider of sliders) {
      const label = JSON.parse(slider.dataset.labels)[slider.valueAsNumber];
      slider.nextElementSibling.textContent = label;
      slider.setAttribute("aria-valuetext", label);
    }
    player.show(sliders.map((slider) => slider.valueAsNumber));
  }

  figure.addEventListener("input", show);
  figure.addEventListener("keydown", (event) => {
    event.stopPropagation(); // a focused slider keeps its keys from the deck
    if (event.key === "Escape") event.target.blur();
  });
  show();
  figure.dataset.ready = "";
});
