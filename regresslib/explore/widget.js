// The anywidget that holds the frames. The sliders reach it by links inside the browser.
const WAITING =
  "This position has not been drawn yet. If it does not appear, the kernel has stopped: " +
  "choose Run ▸ Run All Cells.";
const REST = 250; // milliseconds

// Each message makes the kernel busy and then idle, and JupyterLab takes longer to show that than
// we take to show a frame. So a moved widget reports once the hand rests, unless it is `urgent`.
function reportAtRest(widget, urgent) {
  let timer;
  widget.save_changes = (callbacks) => {
    const report = () => Object.getPrototypeOf(widget).save_changes.call(widget, callbacks);
    clearTimeout(timer);
    if (urgent()) report();
    else timer = setTimeout(report, REST);
  };
}

async function render({ model, el }) {
  const still = `.still-of-${model.get("moving")[0]}`;
  el.innerHTML = `<div class="regresslib-screen tex2jax_ignore mathjax_ignore">
    <p class="readout" aria-live="polite"></p>
    <div class="picture"><img class="background"><img class="overlay" alt=""></div></div>
    <style>${still}, .jp-OutputArea-child:has(${still}) { display: none !important; }</style>`;
  const background = el.querySelector(".background");
  background.alt = model.get("alt");
  background.src = URL.createObjectURL(new Blob([model.get("background")], { type: "image/png" }));

  const player = regresslibPlayer(el.firstChild, WAITING);
  const names = ["first", "second", "third"].slice(0, model.get("controls"));
  const show = () => player.show(names.map((name) => model.get(name)));
  const take = (name) => model.get(name)?.byteLength && player.add(model.get(name));
  for (const name of names) model.on(`change:${name}`, show);
  for (const name of ["frames", "fresh"]) model.on(`change:${name}`, () => take(name));
  await Promise.all([take("frames"), take("fresh")]);
  show();
  const undrawn = () => el.firstChild?.classList.contains("undrawn");
  for (const id of model.get("moving"))
    model.widget_manager.get_model(id).then((widget) => reportAtRest(widget, undrawn));
  model.send({ shown: true });
  return () => {
    player.free();
    URL.revokeObjectURL(background.src);
  };
}

export default { render };
