// kg/answers/search.py for a browser, function for function. A test holds the two to the same answers.
// All the words and numbers come from the index, which Python wrote.
"use strict";
window.searchIn = ({ fields, quality, limits, separator, english }, texts) => {
  const isAscii = (text) => !/[^\0-\x7f]/.test(text);
  const listed = english.synonyms.flat();
  const nameFields = fields.flatMap((field, place) => (field.kind === "name" ? [place] : []));

  function wordsOf(text) {
    // Nearly all text is ASCII, for which the Unicode classes are needlessly slow.
    if (isAscii(text)) return text.toLowerCase().replace(/[^a-z0-9+#]+/g, " ").trim();
    return text.normalize("NFKD").toLowerCase().replace(/\p{M}+/gu, "").replace(/[^\p{L}\p{N}+#]+/gu, " ").trim();
  }

  function keyOf(given, field) {
    const parts = given.map(wordsOf);
    const joined = field.kind === "name" ? parts.map((part) => part.replaceAll(" ", "")) : [];
    return ["", ...parts, ...joined, ""].join(separator);
  }

  // The keys are made a few at a time, so that neither loading nor the first keystroke waits for them all.
  const keys = fields.map(() => []);
  function prepare(count) {
    for (const own of texts.slice(keys[0].length, keys[0].length + count)) {
      fields.forEach((field, place) => keys[place].push(keyOf(own[place], field)));
    }
    if (keys[0].length < texts.length) setTimeout(prepare, 0, count);
  }
  setTimeout(prepare, 0, 300);

  function termsOf(words, keepFiller) {
    const terms = [];
    for (let start = 0, size; start < words.length; start += size) {
      size = limits.longest_phrase;
      while (size > 1 && !listed.includes(words.slice(start, start + size).join(" "))) size--;
      terms.push(words.slice(start, start + size).join(" "));
    }
    const meaningful = terms.filter((term) => keepFiller || !english.filler.includes(term));
    return new Set(meaningful.length ? meaningful : terms);
  }

  function patterns(term, field) {
    const synonyms = english.synonyms.flatMap((row) => (row.includes(term) ? row.filter((w) => w !== term) : []));
    if (field.kind === "category") return [term, ...synonyms].map((word) => [` ${word} `, quality.word]);
    if (field.kind === "publisher") return [[` ${term}`, synonyms.length ? quality.inside : quality.word]];
    const [found, forms] = [[[` ${term} `, quality.word]], [term]];
    if (field.kind === "topic") {
      found.push(...synonyms.map((word) => [` ${word} `, quality.synonym]));
      for (const [ending, replacement] of english.endings) {
        if (RegExp(ending).test(term)) forms.push(term.replace(RegExp(ending), replacement));
      }
    }
    found.push(...forms.map((form) => [` ${form}`, quality.start]));
    const inside = forms.filter((form) => form.length >= limits.shortest_inside || !isAscii(form));
    if (field.kind === "name" && !inside.length && term.length > 1) inside.push(`${term} `);
    return [...found, ...inside.map((form) => [form, quality.inside])];
  }

  function keepBest(best, match) {
    keys[match.field].forEach((key, number) => {
      if (key.includes(match.pattern) && !(best.get(number)?.score >= match.score)) best.set(number, match);
    });
  }

  function matchesOf(term) {
    const best = new Map();
    fields.forEach((field, place) => {
      for (const [pattern, worth] of patterns(term, field)) {
        keepBest(best, { score: worth * field.weight, field: place, pattern });
      }
    });
    return best;
  }

  function namedBy(words) {
    const [joined, named] = [words.join(""), new Map()];
    const ways = nameFields.map((place) => [place, separator + joined + separator]);
    ways.splice(-1, 0, [0, separator + joined]);
    if (joined) ways.forEach(([field, pattern], place) => keepBest(named, { score: ways.length - place, field, pattern }));
    return named;
  }

  function oneTypoApart(one, other) {
    let same = 0;
    while (same < one.length && one[same] === other[same]) same++;
    [one, other] = [one.slice(same), other.slice(same)];
    const swapped = one.slice(1, 2) + one.slice(0, 1) + one.slice(2);
    return one !== other && ([other, other.slice(1)].includes(one.slice(1)) || other.slice(1) === one || swapped === other);
  }

  let known;
  function correction(term) {
    if (term.length < limits.shortest_typo || !isAscii(term) || listed.includes(term)) return undefined;
    if (!known) {
      known = new Map();
      for (const word of listed.concat(keys.flat().join("").split(" "))) known.set(word, (known.get(word) ?? 0) + 1);
    }
    const digits = (word) => word.replace(/[^0-9]/g, "");
    return [...known.keys()]
      .filter((word) => oneTypoApart(word, term) && isAscii(word) && digits(word) === digits(term))
      .sort((one, other) => known.get(other) - known.get(one) || (one < other ? -1 : 1))[0];
  }

  function ranked(fitting, named, matches) {
    const scores = new Array(texts.length).fill(0);
    for (const found of matches) {
      const rarity = Math.floor(texts.length / found.size).toString(2).length;
      for (const [number, match] of found) scores[number] += rarity * match.score;
    }
    const byName = (number) => named.get(number)?.score ?? 0;
    return [...fitting].sort((a, b) => byName(b) - byName(a) || scores[b] - scores[a] || a - b);
  }

  function reason(number, { field: place, pattern }) {
    const field = fields[place];
    if (place === 0) return field.label;
    let text = texts[number][place].find((own) => keyOf([own], field).includes(pattern));
    if (text.split(" ").length > limits.longest_quote && field.kind !== "name") {
      const key = ` ${wordsOf(text)} `;
      const start = key.indexOf(pattern);
      text = key.slice(key.lastIndexOf(" ", start) + 1, key.indexOf(" ", start + pattern.trimEnd().length));
    }
    return `${field.label} “${text}”`;
  }

  // `numbers` are places in `texts`, the best first, and `why` tells of one of them.
  return function search(query) {
    prepare(texts.length);
    let words = wordsOf(query.slice(0, limits.characters)).split(" ").filter(Boolean);
    let named = namedBy(words);
    const [notes, matches] = [[], new Map()];
    for (let term of termsOf(words, named.size > 0)) {
      let found = matchesOf(term);
      const meant = !found.size && !named.size && correction(term);
      if (meant && (found = matchesOf(meant)).size) {
        notes.push(`Nothing has “${term}”, so this is for “${meant}”.`);
        [words, term] = [words.map((word) => (word === term ? meant : word)), meant];
      }
      matches.set(term, found);
    }
    if (notes.length) named = namedBy(words);
    const counts = new Array(texts.length).fill(0);
    for (const found of matches.values()) for (const number of found.keys()) counts[number]++;
    const most = named.size ? matches.size : counts.reduce((a, b) => Math.max(a, b), Math.ceil(matches.size / 2));
    const fitting = new Set([...named.keys(), ...counts.flatMap((count, n) => (count && count === most ? [n] : []))]);
    if (fitting.size && most < matches.size) notes.push("No benchmark fits every word. These fit the most.");
    const phrase = matches.size > 1 ? [matchesOf([...matches.keys()].join(" "))] : [];
    function why(number) {
      const reasons = [...(named.has(number) ? [["", named]] : matches)].map(([term, found]) =>
        found.has(number) ? reason(number, found.get(number)) : `not “${term}”`,
      );
      return [...new Set(reasons)].join("; ");
    }
    return { numbers: ranked(fitting, named, [...matches.values(), ...phrase]), notes, why };
  };
};
