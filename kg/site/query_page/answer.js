// An answer as the page holds it: `boolean`, or `columns` and `rows`. A cell is a term of SPARQL Results JSON, or null.

const LITERAL = /^(".*")(?:\^\^<(.*)>|@(.*))?$/s;

function termOf(written) {
  if (written.startsWith("<<")) {
    const [subject, predicate, object] = termsIn(written.slice(3, -3).trim());
    return { type: "triple", value: { subject, predicate, object } };
  }
  if (written.startsWith("<")) return { type: "uri", value: written.slice(1, -1) };
  if (written.startsWith("_:")) return { type: "bnode", value: written.slice(2) };
  const [, quoted, datatype, language] = written.match(LITERAL);
  return { type: "literal", value: JSON.parse(quoted), datatype, "xml:lang": language };
}

const termsIn = (statement) => statement.match(/^(\S+) (\S+) (.*)$/s).slice(1).map(termOf);

export function fromResults({ boolean, head, results }) {
  if (!results) return { boolean };
  const rows = results.bindings.map((row) => head.vars.map((name) => (Object.hasOwn(row, name) ? row[name] : null)));
  return { columns: head.vars, rows };
}

/** `text` is N-Triples for a graph, and otherwise SPARQL Results JSON. */
export function readAnswer(text, isGraph) {
  if (!isGraph) return fromResults(JSON.parse(text));
  const lines = [...new Set(text.split("\n"))].filter(Boolean).sort();
  return { isGraph, columns: ["subject", "predicate", "object"], rows: lines.map((line) => termsIn(line.slice(0, -2))) };
}

/** Oxigraph sorts the columns of `SELECT *` by name. This puts them in the order in which the query names them. */
export function inQueryOrder(answer, tokens) {
  const variables = tokens.filter(({ kind }) => kind === "variable").map(({ text }) => text.slice(1));
  const projection = tokens.slice(tokens.findIndex(({ keyword }) => keyword === "SELECT") + 1).find(({ keyword }) => !keyword);
  if (answer.isGraph || !answer.columns || projection?.text !== "*") return answer;
  const columns = [...answer.columns].sort((a, b) => variables.indexOf(a) - variables.indexOf(b));
  const places = columns.map((name) => answer.columns.indexOf(name));
  return { columns, rows: answer.rows.map((row) => places.map((place) => row[place])) };
}
