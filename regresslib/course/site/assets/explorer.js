// Each slider position swaps the overlay for a recorded frame. The frames are gzipped JSON:
// a list of [svg, text], in which the last control varies fastest.
document.querySelectorAll(".explorer").forEach(async (figure) => {
  const sliders = [...figure.querySelectorAll("input")];
  const bytes = Uint8Array.from(atob(figure.dataset.frames), (c) => c.charCodeAt(0));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const frames = await new Response(unpacked).json();

  function show() {
    let index = 0;
    for (const slider of sliders) {
      const labels = JSON.parse(slider.dataset.labels);
      index = index * labels.length + slider.valueAsNumber;
      slider.nextElementSibling.textContent = labels[slider.valueAsNumber];
      slider.setAttribute("aria-valuetext", labels[slider.valueAsNumber]);
    }
    const [svg, text] = frames[index];
    figure.querySelector(".overlay").src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    figure.querySelector(".readout").textContent = text;
  }

  figure.addEventListener("input", show);
  figure.addEventListener("keydown", (event) => {
    event.stopPropagation(); // a focused slider keeps its keys from the deck
    if (event.key === "Escape") event.target.blur();
  });
  show();
  figure.dataset.ready = "";
});
