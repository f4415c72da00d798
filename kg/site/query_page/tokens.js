// SPARQL text as tokens, for completion, hints and the places of errors.
import { settings } from "./page.js";

const NAME_PART = String.raw`(?:[\p{L}\p{N}_:%-]|\\.)`;
const PATTERNS = {
  comment: String.raw`#[^\r\n]*`,
  string: String.raw`"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?`,
  iri: String.raw`<[^<>"{}|^\x60\x00-\x20]*>`,
  variable: String.raw`[?$][\p{L}\p{N}_]+`,
  language: String.raw`@[A-Za-z][\w-]*`,
  blank: String.raw`_:[\w-]+`,
  name: String.raw`(?:\p{L}[\p{L}\p{N}_.-]{0,100})?:(?:${NAME_PART}+(?:\.+${NAME_PART}+)*)?`,
  number: String.raw`\d+(?:\.\d+)?`,
  word: String.raw`[\p{L}\p{N}_]+`,
  mark: String.raw`\S`,
};
const KINDS = Object.keys(PATTERNS);
const TOKEN = new RegExp(Object.values(PATTERNS).map((pattern) => `(${pattern})`).join("|"), "gu");

/**
 * Each token has `kind`, `text`, `start` and `end`. A word also has `keyword`, in upper case. An IRI and a
 * prefixed name have `iri`, unless the prefix is not declared or the token is part of a declaration.
 */
export function tokensOf(sparql, { withComments = false } = {}) {
  const prefixes = new Map(Object.entries(settings.prefixes));
  const tokens = [];
  for (const match of sparql.matchAll(TOKEN)) {
    const [text, kind] = [match[0], KINDS[match.indexOf(match[0], 1) - 1]];
    if (kind === "comment" && !withComments) continue;
    const token = { kind, text, start: match.index, end: match.index + text.length };
    if (kind === "word") token.keyword = text.toUpperCase();
    else if (tokens.at(-1)?.keyword === "PREFIX") token.kind = "prefix";
    else if (tokens.at(-1)?.kind === "prefix") prefixes.set(tokens.at(-1).text.slice(0, -1), text.slice(1, -1));
    else if (kind === "iri") token.iri = text.slice(1, -1);
    else if (kind === "name") {
      const [prefix] = text.split(":");
      if (prefixes.has(prefix)) token.iri = prefixes.get(prefix) + text.slice(prefix.length + 1).replaceAll("\\", "");
    }
    tokens.push(token);
  }
  return tokens;
}

/** The token that says what kind of query this is, such as SELECT. */
export const formOf = (tokens) => tokens.find(({ keyword }) => keyword && !["PREFIX", "BASE"].includes(keyword));
