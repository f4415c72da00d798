// The home page's search. Its state is the URL's query: q, and one parameter a filter.
// The history also keeps how many rows were shown, so that Back finds the list as it was left.
"use strict";
(() => {
  const { columns, rows, rules, verdicts, licences, redirected } = window.searchData;
  const [form, list, tally, notes, more, clear, nothing] = "search found tally notes more clear nothing"
    .split(" ")
    .map((id) => document.getElementById(id));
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

  const indexed = entries.filter((entry) => entry.texts).sort((one, other) => one.place - other.place);
  const rank = window.searchIn(rules, indexed.map((entry) => entry.texts));

  function fits(entry, name, wanted) {
    if (name === "harness") return entry.harnesses.some((harness) => wanted.includes(harness));
    return wanted.includes(entry[name] || "unknown");
  }

  function search(query) {
    const filters = controls.filter((c) => c !== form.q && c.value).map((c) => [c.name, c.value.split(",")]);
    const ranking = query ? rank(query) : { notes: [], why: () => "" };
    // An alias has the verdicts of its benchmark, so a filter would find that twice.
    const listed = filters.length ? entries.filter((entry) => entry.texts) : entries;
    const matches = query ? ranking.numbers.map((number) => indexed[number]) : listed;
    return { ...ranking, entries: matches.filter((entry) => filters.every(([name, wanted]) => fits(entry, name, wanted))) };
  }

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  // The same row as `entry_row` in the templates.
  function rowOf(entry, why) {
    const facts = [
      entry.alias_of && `alias of ${entry.alias_of}`,
      entry.disposition,
      entry.category,
      entry.kind !== "benchmark" && entry.kind,
      entry.released.slice(0, 4),
    ];
    const href = `benchmark/${entry.id}/${aliasPages.has(entry.id) ? "record" : "index"}.html`;
    const marks = [
      ["Status ", "status", verdicts.status[entry.status || ""]],
      ["Contamination ", "risk", verdicts.risk[entry.risk || ""]],
      ["Saturation ", "saturation", verdicts.saturation[entry.saturation || ""]],
      ["Licence ", "licence", licences[`${entry.licence} ${entry.commercial || ""}`]],
    ].map(([title, scheme, [label, tone]]) =>
      element("div", {}, element("i", {}, title), element("span", { className: `mark ${scheme} ${tone}` }, label)),
    );
    const note = element("small", {}, facts.filter(Boolean).join(" · "));
    const about = element("div", {}, element("a", { href }, entry.name), " ", note, element("p", {}, entry.summary));
    if (why && why !== "name") about.append(element("p", { className: "why" }, `Matches ${why}`));
    return element("li", { className: "entry" }, about, ...marks);
  }

  let found = search("");

  function extend(count) {
    const next = found.entries.slice(list.children.length, list.children.length + count);
    list.append(...next.map((entry) => rowOf(entry, found.why(entry.place))));
    more.hidden = list.children.length === found.entries.length;
  }

  function show(count) {
    const narrowed = controls.some((control) => control.value.trim());
    found = search(form.q.value.trim());
    list.replaceChildren();
    extend(count ?? (narrowed ? FOUND_ROWS : FIRST_ROWS));
    const all = `${entries.length.toLocaleString("en")} benchmark${entries.length === 1 ? "" : "s"}`;
    tally.textContent = narrowed ? `${found.entries.length.toLocaleString("en")} of ${all}` : all;
    notes.textContent = found.notes.join(" ");
    clear.hidden = !narrowed;
    nothing.hidden = found.entries.length > 0;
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
    history.replaceState({ shown: list.children.length }, "");
    list.children[next].querySelector("a").focus({ preventScroll: true });
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, select")) return;
    event.preventDefault();
    form.q.focus();
  });

  if (location.search) readAddress();
  if (history.state || controls.some((control) => control.value)) show(history.state?.shown);
})();
