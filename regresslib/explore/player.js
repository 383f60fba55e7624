// Shows an explorer's recorded frames, in a notebook or on the site. `root` holds a `.readout`,
// and an `img.overlay` that lies over the still parts of the figure.
function regresslibPlayer(root, waitingText) {
  const frames = new Map();
  const overlay = root.querySelector(".overlay");
  const readout = root.querySelector(".readout");
  let position = null;

  function draw() {
    const frame = frames.get(String(position));
    // A position without a picture must look so, and never keep its neighbour's.
    const drawn = Boolean(frame?.svg);
    root.classList.toggle("undrawn", !drawn);
    overlay.style.visibility = drawn ? "" : "hidden";
    readout.textContent = frame ? frame.text : waitingText;
    if (!drawn) return;
    frame.url ??= URL.createObjectURL(new Blob([frame.svg], { type: "image/svg+xml" }));
    if (overlay.src !== frame.url) overlay.src = frame.url;
  }

  return {
    // Take in more frames, as `pack` in recording.py writes them.
    async add(bytes) {
      const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
      for (const [key, [svg, text]] of Object.entries(await new Response(unpacked).json()))
        if (!frames.has(key)) frames.set(key, { svg, text });
      root.dataset.frames = frames.size;
      if (position) draw();
    },
    // `indices` has one for each control.
    show(indices) {
      position = indices;
      draw();
    },
    free() {
      for (const frame of frames.values()) if (frame.url) URL.revokeObjectURL(frame.url);
    },
  };
}
