// Runs Pyodide away from the page, which can then end any code that does not end by itself.
let check;

async function start({ home, modules }) {
  const { loadPyodide } = await import(`${home}pyodide.mjs`);
  const stdin = () => null; // input() meets the end of its file
  const pyodide = await loadPyodide({ indexURL: home, packages: ["numpy"], stdin });
  pyodide.FS.mkdirTree("regresslib/exercises");
  for (const [name, source] of Object.entries(modules)) pyodide.FS.writeFile(`regresslib/${name}`, source);
  check = pyodide.pyimport("regresslib.exercises.in_page").check;
  return "{}";
}

// Pyodide only logs some failed downloads, and would then wait for ever.
const fail = (error) => postMessage({ error: String(error).slice(0, 300) });
const fetchOnce = self.fetch;
self.fetch = async (...request) => {
  try {
    const response = await fetchOnce(...request);
    if (!response.ok) throw new Error(`${response.status} for ${response.url}`);
    return new Response(await response.blob(), { headers: typeOf(response.url) });
  } catch (error) {
    fail(error);
    throw error;
  }
};
const typeOf = (url) => (url.endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {});

onunhandledrejection = (event) => fail(event.reason);
onmessage = async ({ data }) => {
  try {
    postMessage(JSON.parse(data.home ? await start(data) : check(data.sealed, data.code, data.asked)));
  } catch (error) {
    fail(error);
  }
};
