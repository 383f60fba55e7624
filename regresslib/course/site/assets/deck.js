// The deck's keys, and the link between the room's window and the speaker's.
Reveal.initialize({
  width: 1366, height: 768, margin: 0, hash: true, slideNumber: "c/t", transition: "none",
  scrollActivationWidth: null, plugins: [RevealNotes],
});

function enterSlide() {
  stopPlaying();
  document.activeElement?.blur();
  for (const slide of Reveal.getSlides()) slide.inert = slide !== Reveal.getCurrentSlide();
}
Reveal.on("ready", enterSlide);
Reveal.on("slidechanged", enterSlide);

// Whether a slide fits depends on the browser's fonts, so only the deck itself can tell.
async function announceOverflow() {
  await window.MathJax?.startup.promise;
  // The speaker's window lacks the style that hides this twin of each formula.
  document.querySelectorAll(".notes mjx-assistive-mml").forEach((twin) => twin.remove());
  const { width, height } = Reveal.getConfig();
  const numbers = Reveal.getSlides().flatMap((slide, i) => {
    const display = slide.style.display;
    slide.style.display = "block";
    const fits = slide.scrollHeight <= height && slide.scrollWidth <= width;
    slide.style.display = display;
    if (!fits) Object.assign(slide, { tabIndex: 0 }).dataset.tooBig = slide.parentElement.dataset.tooBig;
    return fits ? [] : [i + 1];
  });
  const warning = document.querySelector(".warning");
  warning.textContent = warning.textContent.replace("{numbers}", numbers.join(", "));
  warning.hidden = !numbers.length;
  Reveal.layout();
  document.body.dataset.measured = "";
}
const loaded = new Promise((resolve) => addEventListener("load", resolve));
Reveal.on("ready", () => loaded.then(announceOverflow));

// A focused control keeps only its own keys. Any other goes to the deck, which hears it next.
const OWN_KEYS = { INPUT: /^(Arrow|Home|End|Tab|Shift)/, BUTTON: /^(Enter|Tab|Shift)/ };
window.addEventListener("keydown", (event) => {
  const own = OWN_KEYS[event.target.tagName];
  if (own?.test(event.key)) return event.stopPropagation();
  if (own) event.target.blur();
  if (own && event.key === "Escape") return event.stopPropagation();
  if (/^(Page| )/.test(event.key)) event.preventDefault();
  if (event.key === "F5" && !event.ctrlKey) { // what a remote's "start" button sends
    event.preventDefault();
    document.documentElement.requestFullscreen();
  }
}, true);

// The speaker's window holds copies of the deck in frames. They speak to the room's window, which
// passes each move on. From disk every window is another origin, so only messages get through.
const room = Reveal.isSpeakerNotes() ? window.parent.opener : null;
const copies = new Set();
const allSliders = [...document.querySelectorAll(".explorer input")];
const send = (to, values) => to.postMessage(JSON.stringify({ regresslib: values }), "*");
const everyValue = () => Object.fromEntries(allSliders.map((slider, i) => [i, slider.value]));
let sender = null;

document.addEventListener("input", ({ target }) => {
  for (const other of room ? [room] : copies)
    if (other !== sender) send(other, { [allSliders.indexOf(target)]: target.value });
});
window.addEventListener("message", ({ source, data }) => {
  if (!String(data).startsWith('{"regresslib"')) return;
  if (room ? source !== room : source.parent.opener !== window) return;
  if (!room && !copies.has(source)) {
    copies.add(source);
    send(source, everyValue());
  }
  sender = source;
  for (const [i, value] of Object.entries(JSON.parse(data).regresslib)) {
    stopPlaying();
    moveSlider(allSliders[i], value);
  }
  sender = null;
});
// A copy that only follows the room must not report its move. The report can come late, and would
// take the room back to a slide that it has left.
window.addEventListener("message", (event) => {
  if (!room || event.source !== window.parent || !String(event.data).startsWith('{"method":"setState"')) return;
  event.stopImmediatePropagation();
  const config = Reveal.getConfig();
  const reports = config.postMessageEvents;
  config.postMessageEvents = false;
  Reveal.setState(...JSON.parse(event.data).args);
  config.postMessageEvents = reports;
}, true);
if (room) setInterval(() => send(room, {}), 500); // again and again, as the room may be reloaded

// With only a remote, the next key press takes a slider from end to end, and back to where it was.
let finishSweep = null;
function endSweep() {
  finishSweep?.();
  finishSweep = null;
}
for (const name of ["slidechanged", "fragmenthidden"]) Reveal.on(name, endSweep);
Reveal.on("fragmentshown", ({ fragment }) => {
  endSweep();
  if (!fragment.dataset.sweep || Reveal.isSpeakerNotes()) return;
  const slider = fragment.closest("section").querySelectorAll("input")[fragment.dataset.sweep];
  const [at, last] = [slider.valueAsNumber, Number(slider.max)];
  play(slider, [...through(0, last), ...through(last, at)], Math.min(5000 / last, 900));
  finishSweep = () => {
    if (playing?.slider !== slider) return;
    stopPlaying();
    moveSlider(slider, at);
  };
});
