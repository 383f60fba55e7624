// The site's sliders, over the player that the notebooks use. Moving one fires an `input` event on
// it, however it was moved; deck.js passes those on to the speaker's window.
const moveSlider = (slider, value) => {
  slider.value = value;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
};

// One slider plays at a time, through a list of positions.
let playing = null;
function stopPlaying() {
  clearInterval(playing?.timer);
  playing?.slider.closest(".control").classList.remove("playing");
  playing = null;
}
function play(slider, positions, interval) {
  stopPlaying();
  const next = () => (positions.length ? moveSlider(slider, positions.shift()) : stopPlaying());
  playing = { slider, timer: setInterval(next, interval) };
  slider.closest(".control").classList.add("playing");
  next();
}
// From `first` to `last`, both included, upwards or downwards.
const through = (first, last) =>
  Array.from({ length: Math.abs(last - first) + 1 }, (_, i) => first + i * Math.sign(last - first));

document.querySelectorAll(".explorer").forEach(async (figure) => {
  const sliders = [...figure.querySelectorAll("input")];
  const [picture, readout] = [figure.querySelector("img"), figure.querySelector(".readout")];
  const [about, bars] = [picture.alt, JSON.parse(figure.dataset.bars)];
  const player = regresslibPlayer(figure, "");
  await player.add(Uint8Array.from(atob(figure.dataset.packed), (c) => c.charCodeAt(0)));

  function show() {
    for (const slider of sliders) {
      const label = JSON.parse(slider.dataset.labels)[slider.valueAsNumber];
      slider.closest(".control").querySelector("output").textContent = label;
      slider.setAttribute("aria-valuetext", label);
    }
    const position = sliders.map((slider) => slider.valueAsNumber);
    player.show(position);
    const settings = sliders.map((slider) => `${slider.getAttribute("aria-label")} = ${slider.getAttribute("aria-valuetext")}`);
    const lengths = bars[position] ? figure.dataset.saysBars.replace("{bars}", () => bars[position]) : "";
    picture.alt = [about, ...settings, readout.textContent, lengths].join("\n").trim();
  }

  figure.addEventListener("input", (event) => {
    if (event.isTrusted) stopPlaying();
    show();
  });
  figure.addEventListener("click", ({ target }) => {
    if (!target.matches(".control button")) return;
    const slider = target.closest(".control").querySelector("input");
    const [at, last] = [slider.valueAsNumber, Number(slider.max)];
    const wasPlaying = playing?.slider === slider;
    stopPlaying();
    if (target.dataset.step) moveSlider(slider, at + Number(target.dataset.step));
    else if (!wasPlaying) play(slider, through(at < last ? at : 0, last), target.dataset.interval);
  });
  show();
  figure.dataset.ready = "";
});
