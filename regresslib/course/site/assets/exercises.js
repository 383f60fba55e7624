// Joins each exercise's boxes to its checker, and to the kept answers. What is typed stays text.
for (const form of document.querySelectorAll("form[data-exercise]")) {
  const { exercise: name, key } = form.dataset;
  const data = JSON.parse(form.querySelector("script").textContent);
  const [status, printed, earlier, unsaved] = ["[role=status]", ".printed", ".earlier", ".unsaved"].map((it) => form.querySelector(it));
  const code = form.querySelector("textarea");
  const boxes = [...form.querySelectorAll("textarea, input[type=text]")];
  const radios = [...form.querySelectorAll("input[type=radio]")];
  const editor = code && makeEditor(code);
  const read = () => (radios.length ? [radios.find((radio) => radio.checked)?.value ?? ""] : boxes.map((box) => box.value));
  const starter = boxes.map((box) => box.defaultValue);
  const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
  let checks = 0;

  function say(message, state = "", output = "") {
    // The checker speaks of cells and calls.
    let text = message.replaceAll(`rl.exercise("${name}").hint()`, exerciseWords.hint);
    text = text.replaceAll(exerciseWords.runAgain, exerciseWords.checkAgain);
    status.textContent = text;
    status.dataset.state = state;
    printed.textContent = output;
    printed.hidden = !output;
  }

  function keep(passed = false) {
    // If the exercise has been corrected so that the old answer no longer fits its boxes, keep that too.
    const old = answers.get(key);
    unsaved.hidden = answers.set(key, { typed: read(), passed }, Boolean(old) && old.typed.length !== read().length);
  }

  function restore() {
    const answer = answers.get(key);
    if (answer && !same(answer.typed, read())) {
      boxes.forEach((box, i) => (box.value = answer.typed[i] ?? ""));
      radios.forEach((radio) => (radio.checked = radio.value === answer.typed[0]));
      say(answer.passed ? exerciseWords.passedBefore : "", answer.passed ? "right" : "");
    }
    const others = answer?.earlier ?? [];
    earlier.hidden = !others.length;
    earlier.lastElementChild.replaceChildren(
      ...others.map((typed) => Object.assign(document.createElement("pre"), { textContent: typed.join("\n") })),
    );
    editor?.fit();
  }

  async function check() {
    const [typed, turn] = [read(), ++checks];
    let verdict;
    if (code) {
      say(exerciseWords.loading);
      const request = { ...data, code: typed[0] };
      verdict = await python
        .check(request, () => turn === checks && say(exerciseWords.checking))
        .catch((why) => ({ message: exerciseWords[why], attempted: true }));
    } else verdict = checkValues(data, name, typed);
    if (turn !== checks) return;
    const state = verdict.passed ? "right" : verdict.attempted ? "wrong" : "blank";
    say(verdict.message ?? exerciseWords.blank, state, verdict.printed);
    if ("passed" in verdict && verdict.attempted && same(typed, read())) keep(verdict.passed);
  }

  form.addEventListener("input", () => {
    keep();
    if (status.dataset.state === "right") say("");
  });
  code?.addEventListener("input", () => python.start().catch(() => {}), { once: true }); // a check says why
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    check();
  });
  code?.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    check();
  });
  form.addEventListener("click", ({ target }) => {
    if (target.matches(".indent, .outdent")) editor.shift(target.matches(".outdent"));
    if (target.matches(".again") && !same(read(), starter)) answers.set(key, { typed: starter }, true);
  });
  document.addEventListener("answers", restore);
  restore();
}
