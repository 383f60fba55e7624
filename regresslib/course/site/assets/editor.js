// Makes a <textarea> fit for Python: it indents, grows, and never traps the keyboard.
function makeEditor(box) {
  const INDENT = "    ";
  let editing = false; // Tab passes through the box until the reader starts on it, and after Esc

  function replace(start, end, text) {
    box.focus();
    box.setSelectionRange(start, end);
    // Unlike setRangeText, this can be undone.
    if (text ? document.execCommand("insertText", false, text) : document.execCommand("delete")) return;
    box.setRangeText(text, start, end, "end");
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const lineStart = (at) => box.value.slice(0, at).lastIndexOf("\n") + 1;

  function shift(outwards) {
    const { selectionStart: from, selectionEnd: to, value } = box;
    const [start, end] = [lineStart(from), `${value}\n`.indexOf("\n", Math.max(from, to - 1))];
    const lines = value.slice(start, end);
    const moved = outwards ? lines.replace(/^( {1,4}|\t)/gm, "") : lines.replace(/^/gm, INDENT);
    if (moved === lines) return box.focus();
    replace(start, end, moved);
    const caret = Math.max(start, to + moved.length - lines.length);
    box.setSelectionRange(from === to ? caret : start, caret);
  }

  // A phone's keyboard reports Enter here, and not as a key.
  box.addEventListener("beforeinput", (event) => {
    const { selectionStart: at, selectionEnd: to } = box;
    const line = box.value.slice(lineStart(at), at);
    if (event.inputType === "insertLineBreak" && event.cancelable) {
      event.preventDefault();
      replace(at, to, `\n${line.match(/^[ \t]*/)[0]}${/^[^#]*:\s*(#.*)?$/.test(line) ? INDENT : ""}`);
    } else if (event.inputType === "deleteContentBackward" && at === to && /^( {4})+$/.test(line)) {
      event.preventDefault();
      replace(at - INDENT.length, at, "");
    }
  });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Tab" && editing) {
      event.preventDefault();
      shift(event.shiftKey);
    } else if (!["Tab", "Shift"].includes(event.key)) editing = event.key !== "Escape";
  });
  box.addEventListener("pointerdown", () => (editing = true));
  box.addEventListener("blur", () => (editing = false));

  const fit = () => (box.rows = Math.max(3, box.value.split("\n").length + 1));
  box.addEventListener("input", fit);
  return { shift, fit };
}
