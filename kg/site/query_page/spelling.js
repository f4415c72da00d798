// Comparing what was typed with what is known.

const LEAST_LIKENESS = 0.7;
const LONGEST_COMPARED = 80;

/** Text without its case. The detour through upper case makes "ß" and "ss" the same. */
export const folded = (text) => text.toUpperCase().toLowerCase();

/** The share of two texts that their longest common subsequence covers. */
function likeness(one, other) {
  let lengths = new Array(other.length + 1).fill(0);
  for (const letter of one.split("")) {
    const next = [0];
    for (let at = 0; at < other.length; at++) next.push(letter === other[at] ? lengths[at] + 1 : Math.max(next[at], lengths[at + 1]));
    lengths = next;
  }
  return (2 * lengths.at(-1)) / (one.length + other.length);
}

/** A sentence to append to a message, with its leading space; empty if nothing is near. */
export function didYouMean(wrong, known, comparedPart = (name) => name) {
  const compared = (name) => folded(comparedPart(name).slice(0, LONGEST_COMPARED));
  const near = [...known]
    .map((name) => [name, likeness(compared(wrong), compared(name))])
    .filter(([, score]) => score >= LEAST_LIKENESS)
    .sort((a, b) => b[1] - a[1])
    .filter(([, score], place, all) => place < 3 && score >= all[0][1] - 0.05);
  return near.length ? ` Did you mean ${near.map(([name]) => name).join(" or ")}?` : "";
}
