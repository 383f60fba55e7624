// The reader's answers, kept in this browser and in a file. Nothing here ever discards one.
// An answer is {typed: [text, …], passed, earlier: [typed, …]}. A file is {format: 1, answers: {key: answer}}.
const exerciseWords = JSON.parse(document.getElementById("exercise-words").textContent);

const answers = (() => {
  // Each course on a host has its own folder. Each answer has its own key, so tabs cannot undo each other.
  const PREFIX = `regresslib ${new URL(document.currentScript.dataset.course, location.href).pathname} `;
  const unsaved = new Map();
  const texts = (value) => Array.isArray(value) && value.every((text) => typeof text === "string");
  const sound = (answer) => texts(answer?.typed) && Array.isArray(answer.earlier) && answer.earlier.every(texts);
  const changed = () => document.dispatchEvent(new Event("answers"));

  function get(key) {
    try {
      const answer = unsaved.get(key) ?? JSON.parse(localStorage.getItem(PREFIX + key));
      return sound(answer) ? answer : null;
    } catch {
      return null;
    }
  }

  // Returns whether the browser has kept it. With `keep`, the answer that it replaces stays too.
  function set(key, { typed, passed = false, earlier = [] }, keep = false) {
    const old = get(key);
    const all = [...(old?.earlier ?? []), ...earlier, ...(old && keep ? [old.typed] : [])];
    const distinct = new Set(all.filter((one) => one.some(Boolean)).map((one) => JSON.stringify(one)));
    if (keep) distinct.delete(JSON.stringify(typed));
    const answer = { typed, passed, earlier: [...distinct].map((one) => JSON.parse(one)) };
    try {
      localStorage.setItem(PREFIX + key, JSON.stringify(answer));
      unsaved.delete(key);
    } catch {
      unsaved.set(key, answer);
    }
    changed();
    return !unsaved.has(key);
  }

  function save() {
    let keys = [...unsaved.keys()];
    try {
      keys.push(...Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length)));
    } catch {} // a browser that stores nothing
    const content = JSON.stringify({ format: 1, answers: Object.fromEntries(keys.filter(get).map((key) => [key, get(key)])) }, null, 1);
    const href = URL.createObjectURL(new Blob([content], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: "my-answers.json" }).click();
  }

  async function load(file) {
    let entries;
    try {
      const stored = JSON.parse(await file.text());
      entries = stored.format === 1 && Object.entries(stored.answers);
    } catch {}
    if (!entries || !entries.every(([, answer]) => sound(answer))) return exerciseWords.notAnswers;
    const kept = entries.map(([key, answer]) => {
      const mine = get(key); // a right answer stays in front of one that is not
      return mine?.passed && !answer.passed
        ? set(key, { ...mine, earlier: [...answer.earlier, answer.typed] }, true)
        : set(key, { ...answer, passed: answer.passed === true }, true);
    });
    return kept.every(Boolean) ? exerciseWords.loaded.replace("{count}", entries.length) : exerciseWords.unsaved;
  }

  addEventListener("storage", changed);
  addEventListener("pageshow", changed);
  addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
  for (const panel of document.querySelectorAll(".answers-file")) {
    const picker = panel.querySelector("input");
    panel.querySelector(".save").addEventListener("click", save);
    panel.querySelector(".load").addEventListener("click", () => picker.click());
    picker.addEventListener("change", async () => {
      if (picker.files[0]) panel.querySelector("[aria-live]").textContent = await load(picker.files[0]);
      picker.value = "";
    });
  }
  document.addEventListener("answers", () => {
    for (const tally of document.querySelectorAll("[data-progress]")) {
      const keys = JSON.parse(tally.dataset.progress);
      const done = keys.filter((key) => get(key)?.passed).length;
      tally.textContent = exerciseWords.done.replace("{done}", done).replace("{count}", keys.length);
      tally.style.setProperty("--done", done / keys.length);
      tally.dataset.state = done === keys.length ? "all" : done ? "some" : "none";
    }
  });
  changed();
  return { get, set };
})();
