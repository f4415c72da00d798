// Asks Oxigraph in a worker. Ending the worker is the only way to stop a query, so the next one starts a new one.
import { settings, siteUrl } from "./page.js";
import { Problem } from "./problem.js";
import { checkTokens, explained } from "./syntax.js";
import { formOf, tokensOf } from "./tokens.js";

const PROLOGUE = Object.entries(settings.prefixes).map(([prefix, iri]) => `PREFIX ${prefix}: <${iri}> `).join("");
let worker = null;

export function askEngine(sparql, { signal, report, parts = settings.parts }) {
  const tokens = tokensOf(sparql);
  checkTokens(sparql, tokens);
  const isGraph = ["CONSTRUCT", "DESCRIBE"].includes(formOf(tokens)?.keyword);
  return new Promise((resolve, reject) => {
    let timer;
    function finish(settle, outcome) {
      clearTimeout(timer);
      signal.removeEventListener("abort", stop);
      settle(outcome);
    }
    function end(message) {
      worker.terminate();
      worker = null;
      finish(reject, new Problem(message));
    }
    const stop = () => end("Stopped.");
    const tooSlow = `The query was stopped after ${settings.timeLimit} seconds. Narrow it, or add a LIMIT.`;

    signal.addEventListener("abort", stop);
    if (!worker) report("Loading the engine…");
    worker ??= new Worker(new URL("engine_worker.js", import.meta.url), { type: "module" });
    worker.onerror = () => end("The engine could not be loaded. Check the connection, and try again.");
    worker.onmessage = ({ data }) => {
      if (data.step) report(data.step);
      if (data.started) timer = setTimeout(end, settings.timeLimit * 1000, tooSlow);
      else if (data.failure) end(data.failure);
      else if (data.complaint) finish(reject, explained(data.complaint, sparql, 1));
      else if ("text" in data) finish(resolve, { text: data.text, isGraph });
    };
    worker.postMessage({ sparql: `${PROLOGUE}\n${sparql}`, isGraph, urls: parts.map(siteUrl) });
  });
}
