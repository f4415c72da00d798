// Who answers a query: the server, the engine in this browser, or nobody.
import { readAnswer } from "./answer.js";
import { settings } from "./page.js";
import { Problem } from "./problem.js";
import { askEngine } from "./engine.js";
import { askServer } from "./server.js";

function askNobody() {
  throw new Problem(
    "This site has neither an engine nor a server, so it cannot answer for these values. " +
      "Run the command below on the catalogue, or ask its publisher for `kg site --sparql`.",
  );
}

const BACKENDS = { server: askServer, engine: askEngine, none: askNobody };

/**
 * In `task`, `signal` stops the work and `report` is told of each step. A library query adds the `parts` of the
 * graph that it reads, for the engine, and its own `route`, which a server answers ahead of other SPARQL.
 */
export async function ask(sparql, task) {
  task.signal.throwIfAborted();
  const { text, isGraph } = await BACKENDS[settings.backend](sparql, task);
  return readAnswer(text, isGraph);
}
