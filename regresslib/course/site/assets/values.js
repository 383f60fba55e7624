// The verdict on a number, a choice, or an answer in parts. It follows `exercises/checker.py`, in
// that checker's own words, so that these need no download.
const fillIn = (sentence, values) => sentence.replace(/\{(\w+)\}/g, (_, name) => values[name]);

function checkValues({ parts, tolerance, words }, name, typed) {
  const spelling = (text) => text.normalize("NFKC").trim().replace(/^(["'“‘])(.*)["'”’]$/, "$2");
  const NUMBER = /^([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)(?:\s*\/\s*(\d+\.?\d*))?$/i;
  const number = (text) => {
    const [, top, bottom] = text.replace(/−/g, "-").trim().match(NUMBER) ?? [];
    return Number(top) / Number(bottom ?? 1);
  };
  const numbers = (text) => text.replace(/^[[(](.*)[\])]$/, "$1").split(",").map(number);

  function firstWrong(got, right) {
    const slack = 1e-9 * (Math.max(...right.map(Math.abs)) || 1);
    return right.findIndex((value, i) => !(Math.abs(got[i] - value) <= slack + tolerance * Math.abs(value)));
  }
  const same = (text, right) =>
    Array.isArray(right)
      ? numbers(text).length === right.length && firstWrong(numbers(text), right) < 0
      : text.toLowerCase() === spelling(String(right)).toLowerCase();

  function fault(text, { right, mistakes }) {
    if (same(text, right)) return "";
    const known = mistakes.find(([, wrong]) => same(text, wrong));
    if (known) return known[0];
    if (typeof right === "string") return fillIn(words.wrong, { name, shown: `'${text}'` });
    if (typeof right === "boolean") {
      return fillIn(/^(true|false)$/i.test(text) ? words.wrong : words.truth, { name, shown: text });
    }
    const got = numbers(text);
    if (got.length !== right.length || !got.every(Number.isFinite)) {
      return fillIn(right.length > 1 ? words.shape : words.number, { shown: text, shape: `(${right.length},)` });
    }
    const at = firstWrong(got, right);
    const rounded = [2, 3, 4, 5, 6, 7, 8, 9].flatMap((n) => [+right[at].toFixed(n), +right[at].toPrecision(n)]);
    return fillIn(got[at] !== 0 && rounded.includes(got[at]) ? words.rounded : words.wrong, { name, shown: text });
  }

  const given = typed.map(spelling);
  if (!given.some(Boolean)) return { passed: false, attempted: false };
  const faults = parts.map((part, i) => (given[i] ? fault(given[i], part) : words.blank));
  const counts = { right: faults.filter((text) => !text).length, count: parts.length };
  const passed = counts.right === counts.count;
  const lines = parts.map((part, i) => `  ${part.name}: ${faults[i] || words.right}`);
  const message = parts[0].name
    ? [passed ? fillIn(words.all, counts) : fillIn(words.some, counts), ...(passed ? [] : lines)].join("\n")
    : faults[0] || words.right;
  return { passed, attempted: true, message: passed ? message : fillIn(words.not_yet, { fault: message }) };
}
