// What helps in reading: figures that enlarge, code that copies, and terms that explain themselves.
const pageWords = JSON.parse(document.getElementById("page-words").textContent);
const element = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

for (const frame of document.querySelectorAll(".zoom")) {
  const button = frame.nextElementSibling;
  const toggle = () => {
    const enlarged = frame.classList.toggle("enlarged");
    button.textContent = enlarged ? pageWords.shrink : pageWords.enlarge;
    enlarged ? (frame.tabIndex = 0) : frame.removeAttribute("tabindex");
  };
  frame.addEventListener("click", toggle);
  button.addEventListener("click", toggle);
}

for (const code of document.querySelectorAll("pre.code")) {
  const button = element("button", { type: "button", className: "copy", ariaLive: "polite" }, pageWords.copy);
  const frame = element("div", { className: "copyable" });
  code.replaceWith(frame);
  frame.append(code, button);
  // The newer clipboard is closed to a site on plain http. If this fails too, the code stays selected.
  button.addEventListener("click", () => {
    getSelection().selectAllChildren(code.firstElementChild ?? code);
    if (!document.execCommand("copy")) return;
    getSelection().removeAllRanges();
    button.textContent = pageWords.copied;
    setTimeout(() => (button.textContent = pageWords.copy), 2000);
  });
}

const meaning = document.getElementById("meaning");
for (const term of document.querySelectorAll(".term")) {
  term.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    meaning.querySelector("strong").textContent = term.dataset.name;
    meaning.querySelector("p").textContent = term.dataset.meaning;
    meaning.querySelector("a").href = term.href;
    term.focus(); // so that closing comes back here, in Safari too
    meaning.showModal();
    const [word, box] = [term.getBoundingClientRect(), meaning.getBoundingClientRect()];
    const fitsBelow = word.bottom + box.height + 16 < innerHeight;
    meaning.style.top = `${fitsBelow ? word.bottom + 8 : Math.max(8, word.top - box.height - 8)}px`;
    meaning.style.left = `${Math.max(8, Math.min(word.left, document.body.clientWidth - box.width - 8))}px`;
  });
}
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    const outside = target === dialog && (x < left || x > right || y < top || y > bottom);
    if (outside || target.closest("a")) dialog.close();
  });
}

// Whatever is cut off says that it scrolls, and the keyboard can scroll it.
const watcher = new ResizeObserver((changes) => {
  const boxes = changes.map(({ target }) => target);
  boxes.forEach((box) => delete box.dataset.cut); // in Firefox the cue changes the width, and would flicker
  const cut = boxes.filter((box) => box.scrollWidth > box.clientWidth + 2);
  for (const box of cut) Object.assign(box, { tabIndex: 0 }).dataset.cut = pageWords.swipe;
});
Promise.resolve(window.MathJax?.startup.promise).then(() => {
  document.querySelectorAll(".wide, pre, .math.block").forEach((box) => watcher.observe(box));
  document.body.dataset.measured = "";
});
