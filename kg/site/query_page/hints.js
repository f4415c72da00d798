// Why a query may have found nothing. Each hint has a `message`, and the `token` that it is about.
import { settings } from "./page.js";
import { didYouMean } from "./spelling.js";
import { shortIri } from "./terms.js";
import { formOf } from "./tokens.js";

const { prefixes } = settings;
const isTerm = ({ kind, text }) => ["variable", "iri", "name", "string", "number", "blank"].includes(kind) || text === "a";
const nameOf = ({ iri, text }) => (iri ? shortIri(iri) : text);

/** The plain triple patterns, with `;` written out. One with a path or a list in it is left out. */
function patternsIn(tokens) {
  const patterns = [];
  const subjects = [null];
  for (const [index, token] of tokens.entries()) {
    if (token.text === "[") subjects.push(token);
    else if (token.text === "]" && subjects.length > 1) subjects.pop();
    const continues = [";", "["].includes(token.text);
    if (!continues && !["{", "}", ".", ")"].includes(token.text)) continue;
    if (!continues) subjects[subjects.length - 1] = tokens[index + 1];
    const [subject, predicate, object] = [subjects.at(-1), ...tokens.slice(index + (continues ? 1 : 2), index + 4)];
    if (subject && object && isTerm(predicate) && isTerm(object)) patterns.push({ subject, predicate, object });
  }
  return patterns;
}

function* unknownNames(tokens, { terms, benchmarks }) {
  for (const token of tokens.filter(({ iri }) => iri)) {
    const name = nameOf(token);
    if (token.iri.startsWith(prefixes.benchmark)) {
      const [id] = token.iri.slice(prefixes.benchmark.length).split("#");
      if (benchmarks.labels.has(id)) continue;
      yield { token, message: `No benchmark has the id ${id}.${didYouMean(id, benchmarks.labels.keys())}` };
    } else if (!terms.has(name) && !/^<|^xsd:|:$/.test(name)) {
      // Local names are compared alone, so that the wrong prefix is found out too.
      const hint = didYouMean(name, terms.keys(), (term) => term.split(":")[1]);
      yield { token, message: `This graph does not use ${name}.${hint}` };
    }
  }
}

function* misusedTerms(tokens, { terms }) {
  const patterns = patternsIn(tokens);
  const about = (token) => terms.get(nameOf(token)) ?? {};
  const benchmarks = patterns
    .filter(({ subject, predicate, object }) => /^benchmark:[^#]*$/.test(nameOf(subject)) || about(predicate).onlyOfBenchmarks || nameOf(object) === "bkg:Benchmark")
    .map(({ subject }) => subject.text);
  const namesGraph = tokens.some(({ keyword }) => keyword === "GRAPH");
  for (const { subject, predicate, object } of patterns) {
    const { ifOfBenchmark, ifText } = about(predicate);
    if (ifOfBenchmark && benchmarks.includes(subject.text)) yield { token: predicate, message: ifOfBenchmark };
    if (ifText && object.kind === "string") yield { token: object, message: ifText };
    const token = [predicate, object].find((one) => about(one).ifOutsideOntology);
    if (token && !namesGraph) yield { token, message: about(token).ifOutsideOntology };
  }
}

function* otherGraphs(tokens) {
  for (const [index, token] of tokens.entries()) {
    if (tokens[index - 1]?.keyword === "GRAPH" && token.iri !== prefixes.bkg) yield { token, message: settings.graphHint };
  }
}

/** An unknown name is always worth a word. The other hints are guesses, which an answer with rows disproves. */
export function hintsFor(allTokens, vocabulary, isEmpty) {
  // The template of a CONSTRUCT may use whatever terms it likes.
  const form = formOf(allTokens);
  const hasTemplate = form?.keyword === "CONSTRUCT" && allTokens[allTokens.indexOf(form) + 1]?.text === "{";
  const tokens = allTokens.slice(hasTemplate ? allTokens.findIndex(({ text }) => text === "}") : 0);
  const rules = isEmpty ? [unknownNames, misusedTerms, otherGraphs] : [unknownNames];
  return rules.flatMap((rule) => [...rule(tokens, vocabulary)]);
}
