// The anywidget that holds the frames. It follows the sliders inside the browser.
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

function move(slider, index) {
  slider.set("index", index);
  slider.save_changes();
}

// The label that was typed, or else the nearest number; -1 if there is neither.
function nearest(labels, typed) {
  const text = typed.normalize("NFKC").replace("−", "-").trim().toLowerCase();
  const gaps = labels.map((label) =>
    label.toLowerCase() === text ? 0 : Math.abs(label - (text || NaN)),
  );
  return gaps.indexOf(Math.min(...gaps.filter(Number.isFinite), Number.MAX_VALUE));
}

// ipywidgets lets a slider's value be edited, and then ignores what was typed.
function obeyTyping(root, sliders, signal) {
  const on = (type, act) => {
    const listener = (event) => {
      const values = root.closest(".regresslib-explorer")?.querySelectorAll(".widget-readout");
      const slider = sliders[[...(values ?? [])].indexOf(event.target)];
      if (slider) act(event, slider);
    };
    window.addEventListener(type, listener, { capture: true, signal });
  };
  on("click", ({ target }) => getSelection().selectAllChildren(target));
  on("input", () => root.classList.add("typing"));
  on("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    event.stopPropagation();
    event.target.parentNode.querySelector("[role=slider]").focus();
  });
  on("focusout", ({ target }, slider) => {
    const labels = slider.get("_options_labels");
    const index = nearest(labels, target.textContent);
    if (index >= 0) move(slider, index);
    target.textContent = labels[slider.get("index")];
    root.classList.remove("typing");
  });
}

async function render({ model, el }) {
  const find = (name) =>
    Promise.all(model.get(name).map((id) => id && model.widget_manager.get_model(id)));
  const [sliders, plays] = [await find("sliders"), await find("plays")];
  const still = `.still-of-${model.get("key")}`;
  el.innerHTML = `<div class="regresslib-screen tex2jax_ignore mathjax_ignore">
    <p class="readout" aria-live="polite"></p>
    <p class="how"></p>
    <div class="picture"><img class="background"><img class="overlay" alt=""></div></div>
    <style>${still}, .jp-OutputArea-child:has(> * > ${still}) { display: none !important; }</style>`;
  const [root, background] = [el.firstChild, el.querySelector(".background")];
  el.querySelector(".how").textContent = model.get("typing");
  background.alt = model.get("alt");
  background.src = URL.createObjectURL(new Blob([model.get("background")], { type: "image/png" }));

  const [player, view] = [regresslibPlayer(root, model.get("waiting")), new AbortController()];
  const show = () => player.show(sliders.map((slider) => slider.get("index")));
  const take = (name) => model.get(name)?.byteLength && player.add(model.get(name));
  for (const name of ["frames", "fresh"]) model.on(`change:${name}`, () => take(name));
  await Promise.all([take("frames"), take("fresh")]);
  sliders.forEach((slider, i) => {
    const play = plays[i];
    slider.on("change:index", show, view);
    if (!play) return;
    const follow = (_, index) => {
      if (play.get("playing") && index !== play.get("value")) play.pause(); // the hand takes over
      play.set("value", index);
    };
    slider.on("change:index", follow, view);
    play.on("change:value", (_, index) => move(slider, index), view);
  });
  show();
  const moving = [...sliders, ...plays].filter(Boolean);
  for (const widget of moving) reportAtRest(widget, () => root.classList.contains("undrawn"));
  obeyTyping(root, sliders, view.signal);
  const askForFrames = () => model.send({});
  model.on("msg:custom", askForFrames); // a kernel without threads draws one batch for each asking
  askForFrames();
  return () => {
    view.abort();
    for (const widget of moving) widget.off(null, null, view);
    player.free();
    URL.revokeObjectURL(background.src);
  };
}

export default { render };
