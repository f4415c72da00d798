// Holds the graph in Oxigraph's WebAssembly build, loading each part when a query first needs it.
import startOxigraph, { Store } from "../vendor/oxigraph.js";
import { fetchGzipped } from "./fetching.js";
import { Problem } from "./problem.js";

const MOST_MEGABYTES = 50;
const TOO_MUCH = "The engine ran out of memory, or the query nests too deep. Narrow it, or add a LIMIT.";
const loaded = new Set();
let store = null;

async function load(urls) {
  const missing = urls.filter((url) => !loaded.has(url));
  // All downloads start at once. A failure is reported when its turn comes.
  const downloads = missing.map(fetchGzipped);
  Promise.allSettled(downloads);
  if (!store) {
    await startOxigraph({ module_or_path: await fetchGzipped(new URL("../vendor/oxigraph.wasm.gz", import.meta.url)) });
    store = new Store();
  }
  for (const [done, url] of missing.entries()) {
    postMessage({ step: `Loading the graph, part ${done + 1} of ${missing.length}…` });
    store.load(await downloads[done], { format: "nq", lenient: true, no_transaction: true });
    loaded.add(url);
  }
}

function answer(sparql, isGraph) {
  try {
    const text = store.query(sparql, { results_format: isGraph ? "nt" : "json" });
    if (text.length <= MOST_MEGABYTES * 1e6) return { text };
    return { failure: `The answer is larger than ${MOST_MEGABYTES} MB. Narrow the query, or add a LIMIT.` };
  } catch (error) {
    // Oxigraph throws a plain Error. After any other, such as a trap, its memory cannot be trusted.
    return error.name === "Error" ? { complaint: error.message } : { failure: TOO_MUCH };
  }
}

onmessage = async ({ data: { sparql, isGraph, urls } }) => {
  try {
    await load(urls);
  } catch (error) {
    return postMessage({ failure: error instanceof Problem ? error.message : `The graph could not be loaded: ${error.message}.` });
  }
  postMessage({ step: "Running…", started: true });
  postMessage(answer(sparql, isGraph));
};
