// RDF terms as text, and the pages that they lead to.
import { settings, siteUrl } from "./page.js";

const { base, prefixes } = settings;
const PLAIN_LOCAL_NAME = /^(?:\w(?:[\w.#-]*[\w-])?)?$/;

export const fullIri = (iri) => `<${iri}>`;

/** The shortest text that means this IRI in a query. A bare `#` would start a comment. */
export function shortIri(iri) {
  const [prefix, start] = Object.entries(prefixes).find(([, start]) => iri.startsWith(start)) ?? [];
  const local = prefix && iri.slice(start.length);
  return prefix && PLAIN_LOCAL_NAME.test(local) ? `${prefix}:${local.replaceAll("#", "\\#")}` : fullIri(iri);
}

/** A term in the syntax that SPARQL, Turtle and N-Triples share. */
export function written(term, writeIri) {
  const { type, value, datatype, "xml:lang": language } = term;
  if (type === "uri") return writeIri(value);
  if (type === "bnode") return `_:${value}`;
  if (type === "triple") return `<<( ${[value.subject, value.predicate, value.object].map((one) => written(one, writeIri)).join(" ")} )>>`;
  return JSON.stringify(value) + (language ? `@${language}` : datatype ? `^^${writeIri(datatype)}` : "");
}

export const webAddress = (text) => (/^https?:\/\/\S+$/i.test(text) ? text : null);

/** The graph's own IRIs lead to this site, wherever the base points. Of the others, only a web address is safe. */
export function pageOf(iri) {
  if (iri.startsWith(prefixes.bkg)) return siteUrl(`ontology/index.html#${iri.slice(prefixes.bkg.length)}`);
  const [, path, fragment] = (iri.startsWith(base) && iri.slice(base.length).match(/^(\w[\w./-]*)?(#.*)?$/)) || [];
  if (!iri.startsWith(base) || (path === undefined && iri !== base)) return webAddress(iri);
  return siteUrl(path?.startsWith("dumps/") ? path : `${path ? `${path}/` : ""}index.html${fragment ?? ""}`);
}
