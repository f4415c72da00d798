// The page of a library query: its form, its answer, and the same question as a command and as SPARQL.
import { currentAddress, followAddress, offerLink, remember, suffixFor } from "./address.js";
import { fromResults } from "./answer.js";
import { ask } from "./backend.js";
import { fieldOf, fill, suggestNames } from "./fields.js";
import { answerWith, clear, reveal } from "./outcome.js";
import { byId, embedded, settings } from "./page.js";
import { bind, valueIn } from "./parameters.js";

const query = embedded("library-query");
const example = new URLSearchParams(query.example);
// The example's answer, unless it is too large to come with the page. Then the page has its first rows.
const stored = embedded("stored-answer");
const firstRows = ["status", "downloads", "problem", "rows"].map((id) => [byId(id), [...byId(id).childNodes]]);
const [editorPage] = byId("edit")?.href.split("?") ?? [];

const shellWord = (word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`);

/** The fields that say something: those with a value, and those that were cleared of the example's. */
function typedValues() {
  const values = query.parameters.map(({ name }) => [name, fieldOf(name).value.trim()]);
  return values.filter(([name, value]) => value || example.has(name));
}

function showCommand(address) {
  const options = [...address].filter(([, value]) => value).flatMap((pair) => ["--param", pair.join("=")]);
  byId("command").querySelector("pre").textContent = ["kg", "query", query.name, ...options].map(shellWord).join(" ");
}

function showSparql(sparql) {
  byId("text").hidden = !sparql;
  byId("text").querySelector("pre").textContent = sparql;
  byId("edit")?.setAttribute("href", editorPage + suffixFor({ query: sparql }));
}

/** An answer, with the defaults that it rests on and, if it is empty, the fields that could be cleared. */
function withRemarks(answer, address) {
  const defaults = query.parameters.filter((parameter) => parameter.default && !valueIn(address, parameter));
  const remarks = defaults.map((parameter) => `This is for the default ${parameter.name}, \`${parameter.default}\`.`);
  const filters = query.parameters.filter((parameter) => parameter.default === "" && valueIn(address, parameter));
  if (answer.rows?.length === 0 && filters.length) {
    remarks.push(`Only rows that fit ${filters.map(({ name }) => name).join(" and ")} are shown. Clear a field to widen the question.`);
  }
  return { answer, remarks };
}

async function open(asked) {
  const address = asked.size ? asked : example;
  const isExample = String(address) === String(example);
  for (const parameter of query.parameters) {
    fill(parameter, address);
    fieldOf(parameter.name).ariaInvalid = "false";
  }
  showCommand(address);
  const context = { stem: query.name, verdicts: settings.verdicts };
  const error = await answerWith(async (task) => {
    showSparql("");
    const sparql = await bind(query, address);
    task.signal.throwIfAborted();
    showSparql(sparql);
    if (isExample && stored) return { ...withRemarks(fromResults(stored), address), stored: true };
    const answer = await ask(sparql, { ...task, parts: query.parts, route: `query/${query.name}?${address}` });
    return withRemarks(answer, address);
  }, context);
  if (error?.field) fieldOf(error.field).ariaInvalid = "true";
  return error;
}

/** Opening a page is not asking, so it loads no engine, however large the example's answer. */
function openWithoutAsking(asked) {
  if (asked.size || stored) return open(asked);
  clear();
  for (const parameter of query.parameters) fill(parameter, example);
  showCommand(example);
  bind(query, example).then(showSparql, () => showSparql(""));
  for (const [part, children] of firstRows) part.replaceChildren(...children);
}

byId("ask").addEventListener("submit", async (event) => {
  event.preventDefault();
  remember(typedValues());
  const hasNobodyToAsk = settings.backend === "none" && String(currentAddress()) === String(example);
  const error = await (hasNobodyToAsk ? openWithoutAsking(new URLSearchParams()) : open(currentAddress()));
  if (error?.field) fieldOf(error.field).focus();
  reveal();
});
offerLink(typedValues);
// On a slow connection, a reader may have typed before this script came.
const typedEarly = query.parameters.map(({ name }) => [name, fieldOf(name).value]).filter(([name, value]) => value && value !== example.get(name));
followAddress(openWithoutAsking);
for (const [name, value] of typedEarly) fieldOf(name).value = value;
query.parameters.forEach(suggestNames);
