// Finding one's way: the contents, and the search.
(() => {
  const [menu, contents] = ["menu", "contents"].map((id) => document.getElementById(id));
  const showContents = (open) => menu.setAttribute("aria-expanded", open);
  const isOpen = () => menu.getAttribute("aria-expanded") === "true";
  document.addEventListener("click", ({ target }) => {
    if (target.closest("#menu")) showContents(!isOpen());
    else if (target.closest("a, main")) showContents(false);
  });
  document.querySelector("main").addEventListener("focusin", () => showContents(false));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && isOpen() && (showContents(false), menu.focus()));
  const [course, here] = [".course", "[aria-current=page]"].map((it) => contents.querySelector(it));
  course.scrollTop = (here?.offsetTop ?? 0) - innerHeight / 2;

  const links = [...contents.querySelectorAll(".own a")];
  const headingOf = (link) => document.getElementById(link.getAttribute("href").slice(1));
  addEventListener("scroll", () => {
    const current = links.findLast((link) => headingOf(link).getBoundingClientRect().top < innerHeight / 3);
    links.forEach((link) => link.setAttribute("aria-current", link === current));
  }, { passive: true });
})();

(() => {
  const MOST = 100;
  const dialog = document.getElementById("search");
  const [box, status, list] = ["input", "p", "ol"].map((it) => dialog.querySelector(it));
  let index;
  const loadIndex = () =>
    (index ??= new Promise((resolve, reject) => {
      const onload = () => resolve(regresslibIndex);
      document.head.append(element("script", { src: "assets/search-index.js", onload, onerror: reject }));
    }));

  // Chinese has no spaces, so the browser says where its words end. A word may match part of another.
  const segmenter = Intl.Segmenter && new Intl.Segmenter("zh", { granularity: "word" });
  const divide = (text) => [...segmenter.segment(text)].filter((one) => one.isWordLike).map((one) => one.segment);
  const wordsOf = (query) => query.split(" ").flatMap((text) => (segmenter && /\p{sc=Han}/u.test(text) ? divide(text) : text));
  const pattern = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/[ –-]/g, "[ –-]").replace(/['’]/g, "['’]");
  const count = (text, wanted) => text.match(wanted)?.length ?? 0;

  function result([href, page, heading, text], phrase, any) {
    const at = text.search(count(text, phrase) ? phrase : any);
    const start = at < 60 ? 0 : at - 50 + (text.slice(at - 50, at - 35).indexOf(" ") + 1);
    const excerpt = `${start ? "…" : ""}${text.slice(start, start + 160)}${text.length > start + 160 ? "…" : ""}`;
    const marked = (words) => words.split(any).map((piece, i) => (i % 2 ? element("mark", {}, piece) : piece));
    const parts = [element("small", {}, page), element("strong", {}, ...marked(heading)), element("span", {}, ...marked(excerpt))];
    return element("li", {}, element("a", { href }, ...parts));
  }

  async function search() {
    const rows = await loadIndex().catch(() => (index = null));
    const query = box.value.replace(/[！-～]/g, (wide) => wide.normalize("NFKC")).trim().replace(/\s+/g, " ");
    const words = wordsOf(query).filter(Boolean).map(pattern);
    list.replaceChildren();
    status.textContent = rows ? "" : pageWords.noIndex;
    if (!rows || !words.length) return;
    const [phrase, any, ...each] = [pattern(query), `(${words.join("|")})`, ...words].map((it) => new RegExp(it, "gi"));
    const score = ([, , heading, text]) =>
      (count(heading, phrase) ? 10 + (50 * query.length) / heading.length : count(heading, any)) + Math.min(3 * count(text, phrase), 15);
    const found = rows.filter((row) => each.every((word) => count(`${row[2]} ${row[3]}`, word))).sort((a, b) => score(b) - score(a));
    status.textContent = found.length ? pageWords.found.replace("{count}", found.length) : pageWords.nothing;
    list.append(...found.slice(0, MOST).map((row) => result(row, phrase, any)));
  }

  function open() {
    dialog.showModal();
    box.select();
    search();
  }
  document.getElementById("find").addEventListener("click", open);
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("textarea, [type=text], dialog *")) return;
    event.preventDefault();
    open();
  });
  box.addEventListener("input", search);
  dialog.addEventListener("keydown", (event) => {
    if (event.isComposing) return; // these keys then belong to the input method
    const stops = [box, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(event.target) + step]?.focus();
    else if (event.key === "Enter" && event.target === box) stops[1]?.click();
    else if (event.key === "Escape") dialog.close();
    else return;
    event.preventDefault();
  });
})();
