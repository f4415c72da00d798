// Completes keywords, prefixes, the graph's terms, benchmark ids and the query's own variables.
import { settings } from "./page.js";
import { shortIri } from "./terms.js";
import { tokensOf } from "./tokens.js";
import { loadVocabulary } from "./vocabulary.js";

const KEYWORDS = `ASK BIND BOUND COALESCE CONCAT CONSTRUCT CONTAINS COUNT DESCRIBE DISTINCT EXISTS FILTER GRAPH GROUP
  GROUP_CONCAT HAVING LCASE LIMIT MINUS OFFSET OPTIONAL ORDER PREFIX REGEX SELECT STRSTARTS UNION VALUES WHERE`.split(/\s+/);

async function namesWith(prefix) {
  const vocabulary = await loadVocabulary();
  if (!vocabulary) return [];
  if (prefix === "benchmark:") {
    return [...vocabulary.benchmarks.labels].map(([id, detail]) => ({ label: shortIri(settings.prefixes.benchmark + id), detail }));
  }
  return [...vocabulary.terms].filter(([name]) => name.startsWith(prefix)).map(([label, { definition }]) => ({ label, info: definition }));
}

export async function completions({ state, pos, explicit }) {
  const tokens = tokensOf(state.doc.toString(), { withComments: true });
  const token = tokens.find(({ start, end }) => start < pos && pos <= end);
  const [kind, from] = [token?.kind, token?.start];
  if (kind === "name") return { from, options: await namesWith(token.text.slice(0, token.text.indexOf(":") + 1)) };
  if (kind === "variable") {
    const others = tokens.filter((other) => other.kind === kind && other.text !== token.text);
    return { from, options: [...new Set(others.map(({ text }) => text))].map((label) => ({ label })) };
  }
  if (["comment", "string", "iri"].includes(kind) || !(explicit || (kind === "word" && token.text.length > 1))) return null;
  const prefixes = Object.entries(settings.prefixes).map(([prefix, detail]) => ({ label: `${prefix}:`, detail }));
  return { from: kind === "word" ? from : pos, options: [...prefixes, ...KEYWORDS.map((label) => ({ label }))] };
}
