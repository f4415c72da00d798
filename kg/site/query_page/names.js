// The things that a reader can name. The site's writer has listed what each spelling means.
import { fetchJson } from "./fetching.js";
import { siteUrl } from "./page.js";
import { Problem } from "./problem.js";
import { didYouMean, folded } from "./spelling.js";

const MOST_LISTED = 8;
const loaded = new Map();

class Names {
  constructor(kind, { labels, spellings = {}, sameAs = {}, pages = {} }) {
    this.kind = kind;
    this.labels = new Map(Object.entries(labels));
    this.spellings = new Map(Object.entries(spellings).map(([name, ids]) => [folded(name), ids]));
    this.sameAs = new Map(Object.entries(sameAs));
    this.pages = new Map(Object.entries(pages));
  }

  /** All ids of the one benchmark or model that is meant. An exact id wins. */
  find(wanted) {
    const found = this.labels.has(wanted) ? [wanted] : this.spellings.get(folded(wanted));
    if (!found) {
      const hint = didYouMean(wanted, this.labels.keys()) || didYouMean(wanted, this.spellings.keys());
      throw new Problem(`No ${this.kind} has the id or name “${wanted}”.${hint}`);
    }
    if (found.length > 1) {
      throw new Problem(`“${wanted}” fits ${found.length} ${this.kind}s: ${found.slice(0, MOST_LISTED).join(", ")}. Give one id.`);
    }
    return this.sameAs.get(found[0]) ?? found;
  }
}

/** `kind` is "benchmark", "model", "task" or "topic". */
export async function namesOf(kind) {
  const table = await fetchJson(siteUrl(`sparql/${kind}s.json`));
  if (!loaded.has(kind)) loaded.set(kind, new Names(kind, table));
  return loaded.get(kind);
}
