// The terms that a query can use. Each has a `definition`, and any of the hints of kg/queries/hints.py.
import { fetchJson } from "./fetching.js";
import { namesOf } from "./names.js";
import { siteUrl } from "./page.js";

/** `terms` by prefixed name, and `benchmarks`; null if they could not be loaded, as a query runs without them. */
export async function loadVocabulary() {
  try {
    const [terms, benchmarks] = await Promise.all([fetchJson(siteUrl("sparql/terms.json")), namesOf("benchmark")]);
    return { terms: new Map(Object.entries(terms)), benchmarks };
  } catch {
    return null;
  }
}
