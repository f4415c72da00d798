// One cell of an answer's table. What an answer holds is only ever set as text.
import { element, settings, siteUrl } from "./page.js";
import { pageOf, shortIri, webAddress, written } from "./terms.js";

const LONGEST = 2000;

export const shownText = (term) => (term.type === "literal" ? term.value : written(term, shortIri));

export const isModelColumn = (column) => column.endsWith("model");

function linkOf(term, column, { benchmarks, models }) {
  if (term.type !== "literal") return term.type === "uri" ? pageOf(term.value) : null;
  if (isModelColumn(column) && models?.pages.has(term.value)) return siteUrl(models.pages.get(term.value));
  const mayBeId = !term.datatype && !settings.columnsWithoutIds.some((ending) => column.endsWith(ending));
  if (!mayBeId || !benchmarks?.labels.has(term.value)) return webAddress(term.value);
  return siteUrl(benchmarks.pages.get(term.value) ?? `benchmark/${term.value}/index.html`);
}

/** `verdicts` maps a column's name to the mark for each of its values. */
export function cellOf(term, column, { verdicts = {}, ...names }) {
  const whole = term ? shownText(term) : "";
  if (Object.hasOwn(verdicts, column) && Object.hasOwn(verdicts[column], whole)) {
    const { label, tone } = verdicts[column][whole];
    return element("td", {}, element("span", { className: `mark ${column} ${tone}` }, label));
  }
  const text = whole.length > LONGEST ? `${whole.slice(0, LONGEST)}… (the rest is in the downloads)` : whole;
  const href = term && linkOf(term, column, names);
  const [, width] = settings.cellWidths.find(([length]) => text.length >= length);
  const cell = element("td", { className: column === "command" ? "shell" : width }, href ? element("a", { href }, text) : text);
  if (term?.datatype || term?.["xml:lang"]) cell.title = written(term, shortIri);
  return cell;
}
