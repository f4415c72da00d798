// Puts a library query's parameters into its text as terms, as kg/queries/parameters.py does for the command line.
import { namesOf } from "./names.js";
import { Problem } from "./problem.js";
import { didYouMean, folded } from "./spelling.js";

// SPARQL reads a JSON string as the same text.
const string = JSON.stringify;
const listed = (text) => text.split(",").map((part) => part.trim()).filter(Boolean);
const strings = (texts) => [...new Set(texts)].sort().map((text) => string(text));

function day(given, { name, end }) {
  const [, year, statedMonth, statedDay] = given.match(/^(\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?$/) ?? [];
  const month = Number(statedMonth ?? (end === "last" ? 12 : 1));
  const date = new Date(0);
  if (statedDay || end !== "last") date.setUTCFullYear(year, month - 1, statedDay ?? 1);
  else date.setUTCFullYear(year, month, 0);
  if (!Number(year) || !(statedDay || end) || date.getUTCMonth() !== month - 1) {
    throw new Problem(`${name} must be a real date, written ${end ? "YYYY, YYYY-MM or " : ""}YYYY-MM-DD, not “${given}”.`);
  }
  return date.toISOString().slice(0, 10);
}

const TERMS_BY_TYPE = {
  benchmark: async (given) => strings((await namesOf("benchmark")).find(given)),
  model: async (given) => (await namesOf("model")).find(given).map((id) => string(id)),
  async benchmarks(given, { name }) {
    if (!listed(given).length) throw new Problem(`${name} needs at least one benchmark.`);
    const names = await namesOf("benchmark");
    return strings(listed(given).flatMap((one) => names.find(one)));
  },
  texts: (given) => strings(listed(given).length ? listed(given) : [given]),
  date: (given, parameter) => [`"${day(given, parameter)}"^^<http://www.w3.org/2001/XMLSchema#date>`],
  integer(given, { name }) {
    if (!/^[+-]?\d{1,18}$/.test(given)) throw new Problem(`${name} must be a whole number, not “${given}”.`);
    return [String(BigInt(given))];
  },
};

/** The value of a closed list that this text spells, whatever its case and punctuation; undefined if none. */
export function choiceOf(given, { choices, spellings }) {
  return choices.includes(given) ? given : new Map(Object.entries(spellings)).get(folded(given).replace(/[^\p{L}\p{N}]+/gu, ""));
}

async function termsOf(parameter, text) {
  const { name, choices, type } = parameter;
  const given = choices.length ? choiceOf(text, parameter) : text;
  if (given === undefined) {
    throw new Problem(`“${text}” is not a value of ${name}.${didYouMean(text, choices)} It takes: ${choices.join(", ")}.`);
  }
  return (await TERMS_BY_TYPE[type]?.(given, parameter)) ?? [string(given)];
}

/** The text that `address` gives a parameter. */
export const valueIn = (address, { name }) => address.getAll(name).join(",").trim().normalize("NFC");

/** The query's text with the values in `address`. A missing or blank value keeps its default. */
export async function bind(query, address) {
  const names = query.parameters.map(({ name }) => name);
  const stray = [...address.keys()].find((name) => !names.includes(name));
  if (stray !== undefined) {
    const takes = names.length ? `It takes: ${names.join(", ")}.` : "It takes none.";
    throw new Problem(`${query.name} has no parameter “${stray}”.${didYouMean(stray, names)} ${takes}`);
  }
  const bound = new Map();
  for (const parameter of query.parameters) {
    const { name, several } = parameter;
    const given = valueIn(address, parameter);
    try {
      if (!several && address.getAll(name).length > 1) throw new Problem(`${name} is given twice, and takes one value.`);
      if (given) bound.set(name, ` ${(await termsOf(parameter, given)).join(" ")} `);
      else if (parameter.default === null) throw new Problem(`${name} needs a value.`);
    } catch (error) {
      throw Object.assign(error, { field: name });
    }
  }
  return query.pieces.map(([name, text]) => bound.get(name) ?? text).join("");
}
