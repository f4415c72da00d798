// Asks the SPARQL endpoint of `kg serve`.
import { siteUrl } from "./page.js";
import { Problem } from "./problem.js";
import { syntaxError } from "./syntax.js";

export async function askServer(sparql, { signal, route }) {
  let response, text;
  try {
    const headers = { Accept: "application/sparql-results+json, application/n-triples" };
    const post = { method: "POST", body: new Blob([sparql], { type: "application/sparql-query" }) };
    response = await fetch(siteUrl(route ?? "sparql"), { headers, signal, ...(route ? {} : post) });
    text = await response.text();
  } catch {
    throw new Problem("The server could not be reached. Check that it is still running.");
  }
  if (response.ok) return { text, isGraph: response.headers.get("Content-Type").startsWith("application/n-triples") };
  // The message quotes the line and puts a mark under it, which the editor does better.
  const [, line, column, cause] = text.match(/^Syntax error at line (\d+), column (\d+):\n.*\n.*\n(.*)/) ?? [];
  throw line ? syntaxError(sparql, Number(line), Number(column), cause) : new Problem(text.trimEnd());
}
