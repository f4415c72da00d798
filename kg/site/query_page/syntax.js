// Why the engine cannot take a query, and where in its text.
import { settings } from "./page.js";
import { Problem } from "./problem.js";
import { didYouMean } from "./spelling.js";
import { formOf } from "./tokens.js";

function errorAt(sparql, offset, cause) {
  const lines = sparql.slice(0, offset).split("\n");
  return new Problem(`Syntax error at line ${lines.length}, column ${[...lines.at(-1)].length + 1}. ${cause}`, { offset });
}

/** The parser counts lines and characters from 1. */
export function syntaxError(sparql, line, column, cause) {
  const lines = sparql.split("\n");
  const before = [...lines.slice(0, line - 1), [...(lines[line - 1] ?? "")].slice(0, column - 1).join("")];
  return errorAt(sparql, Math.min(before.join("\n").length, sparql.trimEnd().length), cause);
}

/** Throws for what can be told without the engine. Safety does not rest on this: it can open no connection. */
export function checkTokens(sparql, tokens) {
  if (!tokens.length) throw new Problem("The query is empty.");
  const form = formOf(tokens);
  for (const token of tokens) {
    const { kind, text, keyword, start: offset } = token;
    if (Object.hasOwn(settings.refusals, keyword)) throw new Problem(settings.refusals[keyword], { offset });
    if (token === form && !["SELECT", "ASK", "CONSTRUCT", "DESCRIBE"].includes(keyword)) {
      throw errorAt(sparql, offset, "A query starts with SELECT, ASK, CONSTRUCT or DESCRIBE.");
    }
    if (kind === "name" && token.iri === undefined) {
      const prefix = text.slice(0, text.indexOf(":"));
      throw errorAt(sparql, offset, `The prefix '${prefix}:' is not declared.${didYouMean(prefix, Object.keys(settings.prefixes))}`);
    }
    if (kind === "mark" && /[^ -~]/.test(text)) throw errorAt(sparql, offset, `The character ${text} is not SPARQL. Retype or delete it.`);
  }
}

/** Oxigraph's message about a text that had `addedLines` put before it. */
export function explained(message, sparql, addedLines) {
  const [, line, column, expected] = message.match(/^error at (\d+):(\d+): (.*)/s) ?? [];
  if (!line) return new Problem(`The query could not be answered: ${message}.`);
  const [, cause] = settings.causes.find(([words]) => expected.includes(words));
  return syntaxError(sparql, line - addedLines, Number(column), cause);
}
