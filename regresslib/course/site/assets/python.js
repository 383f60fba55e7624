// Python for the coding exercises. Nothing is fetched until `start` is called.
// Both functions throw the name of a sentence in `exerciseWords`.
const python = (() => {
  const PATIENCE = { start: 180_000, check: 15_000 }; // the checker stops most loops itself, sooner
  const { home, offline } = document.currentScript.dataset;
  const here = document.currentScript.src;
  const fromDisk = location.protocol === "file:";
  let worker, started, queue = Promise.resolve();

  function ask(message, patience, failed, late) {
    return new Promise((resolve, reject) => {
      const stop = (why) => {
        clearTimeout(timer);
        worker.terminate();
        started = null;
        reject(why);
      };
      const timer = setTimeout(stop, patience, late);
      worker.onerror = () => stop(failed);
      worker.onmessage = ({ data }) => (data.error ? stop(failed) : (clearTimeout(timer), resolve(data)));
      worker.postMessage(message);
    });
  }

  const loadChecker = () =>
    new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src: new URL("checker.js", here) });
      script.onload = resolve;
      script.onerror = () => reject("network");
      document.head.append(script);
    });

  async function begin() {
    if (fromDisk && offline !== undefined) throw "disk";
    if (!window.regresslibChecker) await loadChecker();
    const { modules, worker: source } = regresslibChecker;
    // From disk, a browser starts a worker only from a data address; from a host, that could not fetch.
    const address = fromDisk
      ? `data:text/javascript,${encodeURIComponent(source)}`
      : URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    worker = new Worker(address, { type: "module" });
    await ask({ home: new URL(home, here).href, modules }, PATIENCE.start, "network", "network");
  }

  const start = () =>
    (started ??= begin().catch((why) => {
      started = null;
      throw typeof why === "string" ? why : "browser";
    }));

  // One at a time. `onReady` is called once Python has loaded.
  function check(request, onReady) {
    const verdict = queue.then(start).then(onReady).then(() => ask(request, PATIENCE.check, "crash", "endless"));
    queue = verdict.catch(() => {});
    return verdict;
  }
  return { start, check };
})();
