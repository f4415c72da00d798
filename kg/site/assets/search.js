// The home page's search. Its whole state is the URL's query: q, and one parameter a filter.
"use strict";
(() => {
  const { columns, rows, verdicts, redirected } = window.searchData;
  const [form, list, tally, more, clear, nothing] = ["search", "found", "tally", "more", "clear", "nothing"].map(
    (id) => document.getElementById(id),
  );
  const controls = [...form.querySelectorAll("input, select")];
  const aliasPages = new Set(redirected);
  const FIRST_ROWS = list.children.length;
  const FOUND_ROWS = 20;
  const MORE_ROWS = 50;

  const entries = rows.map((row) => {
    const entry = {};
    columns.forEach((name, place) => (entry[name] = row[place]));
    return entry;
  });

  // Case, accents and punctuation don't count: "swe bench" finds SWE-bench, and so does "swebench".
  function words(text) {
    // Nearly all text is ASCII, for which the Unicode classes are needlessly slow.
    if (!/[^ -~]/.test(text)) return text.toLowerCase().replace(/[^a-z0-9+#]+/g, " ").trim();
    return text.normalize("NFKD").toLowerCase().replace(/\p{M}+/gu, "").replace(/[^\p{L}\p{N}+#]+/gu, " ").trim();
  }
  const joined = (text) => words(text).replaceAll(" ", "");

  function keysOf(entry) {
    return (entry.keys ??= {
      names: [entry.name, entry.id].map(joined),
      others: [...entry.aliases, ...entry.tasks].map(joined),
      prose: " " + words([entry.category, ...entry.tags, entry.summary].join(" ")),
    });
  }

  // Lower is better, and null is no match.
  function rank(entry, whole, parts) {
    const { names, others, prose } = keysOf(entry);
    if (names.includes(whole)) return 0;
    if (others.includes(whole)) return 1;
    if (names.some((name) => name.startsWith(whole))) return 2;
    if (names.some((name) => name.includes(whole))) return 3;
    if (others.some((name) => name.includes(whole))) return 4;
    const found = (part) =>
      prose.includes(" " + part) || names.some((n) => n.includes(part)) || others.some((n) => n.includes(part));
    return parts.every(found) ? 5 : null;
  }

  function fits(entry, name, wanted) {
    if (name === "harness") return entry.harnesses.some((harness) => wanted.includes(harness));
    return wanted.includes(entry[name] || "unknown");
  }

  function search(query) {
    const filters = controls.filter((c) => c !== form.q && c.value).map((c) => [c.name, c.value.split(",")]);
    const kept = entries.filter((entry) => filters.every(([name, wanted]) => fits(entry, name, wanted)));
    const [whole, parts] = [joined(query), words(query).split(" ")];
    if (!whole) return query ? kept.filter((entry) => entry.name.includes(query)) : kept;
    const ranks = [[], [], [], [], [], []];
    for (const entry of kept) ranks[rank(entry, whole, parts)]?.push(entry);
    return ranks.flat();
  }

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  // The same row as `entry_row` in the templates, which adds the alias or task that matched.
  function rowOf(entry, whole) {
    const matched = (texts) => whole && texts.find((text) => joined(text).includes(whole));
    const byName = matched([entry.name, entry.id]);
    const [alias, task] = byName ? [] : [matched(entry.aliases), matched(entry.tasks)];
    const notes = [
      alias ? `also “${alias}”` : task && `task ${task}`,
      entry.alias_of && `alias of ${entry.alias_of}`,
      entry.disposition,
      entry.category,
      entry.kind !== "benchmark" && entry.kind,
      entry.released.slice(0, 4),
    ];
    const href = `benchmark/${entry.id}/${aliasPages.has(entry.id) ? "record" : "index"}.html`;
    const marks = Object.entries({ status: "Status ", risk: "Contamination ", saturation: "Saturation " }).map(
      ([scheme, title]) => {
        const [label, tone] = verdicts[scheme][entry[scheme] || ""];
        const mark = element("span", { className: `mark ${scheme} ${tone}` }, label);
        return element("div", {}, element("i", {}, title), mark);
      },
    );
    const note = element("small", {}, notes.filter(Boolean).join(" · "));
    const about = element("div", {}, element("a", { href }, entry.name), " ", note, element("p", {}, entry.summary));
    return element("li", { className: "entry" }, about, ...marks);
  }

  let found = entries;

  function extend(count) {
    const [start, whole] = [list.children.length, joined(form.q.value)];
    list.append(...found.slice(start, start + count).map((entry) => rowOf(entry, whole)));
    more.hidden = list.children.length === found.length;
  }

  function show() {
    const narrowed = controls.some((control) => control.value.trim());
    found = search(form.q.value.trim());
    list.replaceChildren();
    extend(narrowed ? FOUND_ROWS : FIRST_ROWS);
    const all = `${entries.length.toLocaleString("en")} benchmark${entries.length === 1 ? "" : "s"}`;
    tally.textContent = narrowed ? `${found.length.toLocaleString("en")} of ${all}` : all;
    clear.hidden = !narrowed;
    nothing.hidden = found.length > 0;
    for (const control of controls) control.classList.toggle("set", control.value !== "");
  }

  function readAddress() {
    const parameters = new URLSearchParams(location.search);
    for (const control of controls) {
      const value = parameters.get(control.name) ?? "";
      // A value that the list lacks must still filter: showing everything would pass for an answer.
      if (control.options && ![...control.options].some((option) => option.value === value)) {
        control.add(new Option(value, value));
      }
      control.value = value;
    }
  }

  function changed() {
    show();
    const given = controls.filter((control) => control.value).map((control) => [control.name, control.value]);
    const address = new URL(location.href);
    address.search = new URLSearchParams(given);
    history.replaceState(null, "", address);
  }

  form.addEventListener("input", changed);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    list.querySelector("a")?.focus();
  });
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    for (const control of controls) control.value = "";
    changed();
    form.q.focus();
  });
  more.addEventListener("click", () => {
    const next = list.children.length;
    extend(MORE_ROWS);
    list.children[next].querySelector("a").focus({ preventScroll: true });
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, select")) return;
    event.preventDefault();
    form.q.focus();
  });

  if (location.search) readAddress();
  if (controls.some((control) => control.value)) show();

  // The keys are made a few at a time, so that neither loading nor the first keystroke waits for them all.
  (function prepare(start) {
    entries.slice(start, start + 300).forEach(keysOf);
    if (start < entries.length) setTimeout(prepare, 0, start + 300);
  })(0);
})();
