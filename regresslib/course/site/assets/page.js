// On a narrow screen a tap enlarges a figure, and whatever is cut off says that it scrolls.
for (const frame of document.querySelectorAll(".zoom")) {
  const button = frame.nextElementSibling;
  const toggle = () => {
    const enlarged = frame.classList.toggle("enlarged");
    button.textContent = enlarged ? "Swipe sideways, or tap to shrink" : "Tap to enlarge";
  };
  frame.addEventListener("click", toggle);
  button.addEventListener("click", toggle);
}

const watcher = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    target.classList.remove("cut"); // in Firefox the cue changes the width, and would flicker
    target.classList.toggle("cut", target.scrollWidth > target.clientWidth + 2);
  }
});
MathJax.startup.promise.then(() =>
  document.querySelectorAll(".wide, pre, .math.block").forEach((box) => watcher.observe(box)),
);
