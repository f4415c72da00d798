// A table's rows as files, in the order that is shown. The query is not run again.
import { element, settings } from "./page.js";
import { fullIri, shortIri, written } from "./terms.js";

const FORMULA = new RegExp(settings.formula);
const lines = (texts, ending = "\n") => texts.map((text) => text + ending).join("");
const plainText = (term) => (!term ? "" : ["uri", "literal"].includes(term.type) ? term.value : written(term, fullIri));

function csvField(text) {
  const safe = FORMULA.test(text) ? `'${text}` : text;
  return /[",\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function csv({ columns, rows }) {
  const records = [columns, ...rows.map((row) => row.map(plainText))];
  return lines(records.map((fields) => fields.map(csvField).join(",") || '""'), "\r\n");
}

function json({ columns, rows }) {
  const bindings = rows.map((row) => Object.fromEntries(columns.map((name, place) => [name, row[place] ?? undefined])));
  return lines([JSON.stringify({ head: { vars: columns }, results: { bindings } })]);
}

const statements = (rows, writeIri) => lines(rows.map((row) => row.map((term) => written(term, writeIri)).join(" ")), " .\n");
const ntriples = ({ rows }) => statements(rows, fullIri);

function turtle({ rows }) {
  const body = statements(rows, shortIri);
  const used = Object.entries(settings.prefixes).filter(([prefix]) => body.includes(`${prefix}:`));
  return `${lines(used.map(([prefix, iri]) => `@prefix ${prefix}: <${iri}> .`))}\n${body}`;
}

const TABLE_FORMATS = { CSV: ["csv", csv], JSON: ["json", json] };
const GRAPH_FORMATS = { Turtle: ["ttl", turtle], "N-Triples": ["nt", ntriples], CSV: ["csv", csv] };

function save(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}

export function downloadButtons(table, isGraph, stem) {
  return Object.entries(isGraph ? GRAPH_FORMATS : TABLE_FORMATS).map(([name, [extension, write]]) =>
    element("button", { type: "button", ariaLabel: `Download ${name}`, onclick: () => save(`${stem}.${extension}`, write(table)) }, name),
  );
}
