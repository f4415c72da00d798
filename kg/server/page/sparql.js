// The query page. What an answer holds is only ever set as text, and only web addresses become links.
"use strict";
{
  const ROWS_AT_A_TIME = 100;
  const LONGEST_TEXT = 100_000;
  const LONGEST_CELL = 2000;
  const TABLE_DOWNLOADS = { CSV: ["csv", "csv"], TSV: ["tsv", "tsv"], JSON: ["json", "json"], XML: ["xml", "xml"] };
  const GRAPH_DOWNLOADS = {
    Turtle: ["turtle", "ttl"],
    "N-Triples": ["ntriples", "nt"],
    "JSON-LD": ["json", "jsonld"],
    "RDF/XML": ["xml", "rdf"],
  };

  const [form, editor, numbers, stop, share, outcome, status, downloads, problem, warnings, answer] =
    "ask query line-numbers stop share outcome status downloads problem warnings answer"
      .split(" ")
      .map((id) => document.getElementById(id));
  const base = outcome.dataset.base;
  const prefixes = JSON.parse(outcome.dataset.prefixes);
  const firstQuery = editor.defaultValue;
  let running = null;
  let shownSearch = location.search;

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
  const linkTo = (query) => `sparql?${new URLSearchParams({ query })}`;

  function numberLines() {
    numbers.textContent = editor.value.split("\n").map((_, index) => index + 1).join("\n");
    numbers.scrollTop = editor.scrollTop;
  }

  function shortName(iri) {
    const [prefix, start] = Object.entries(prefixes).find(([, start]) => iri.startsWith(start)) ?? [];
    if (prefix) return `${prefix}:${iri.slice(start.length)}`;
    return (iri.startsWith(base) && iri.slice(base.length)) || iri;
  }

  // The graph's own IRIs lead to this server, wherever the base points.
  function addressOf(iri) {
    if (iri.startsWith(prefixes.bkg)) return `ontology/index.html#${iri.slice(prefixes.bkg.length)}`;
    if (iri.startsWith(base)) return `./${iri.slice(base.length)}`;
    return /^https?:\/\/\S+$/i.test(iri) ? iri : null;
  }

  function textOf(term) {
    if (term.type === "uri") return shortName(term.value);
    if (term.type === "bnode") return `_:${term.value}`;
    if (term.type !== "triple") return term.value;
    return `<<( ${["subject", "predicate", "object"].map((part) => textOf(term.value[part])).join(" ")} )>>`;
  }

  function cellOf(term) {
    if (!term) return element("td", {});
    const whole = textOf(term);
    const text = whole.length > LONGEST_CELL ? `${whole.slice(0, LONGEST_CELL)}… (the rest is in the downloads)` : whole;
    const href = ["uri", "literal"].includes(term.type) && addressOf(term.value);
    const title = term.type === "uri" ? term.value : term["xml:lang"] ?? shortName(term.datatype ?? "");
    return element("td", { title, className: text.length > 40 ? "wide" : "" }, href ? element("a", { href }, text) : text);
  }

  function showTable(columns, rows) {
    const body = element("tbody", {});
    const head = element("tr", {}, ...columns.map((name) => element("th", { scope: "col" }, name)));
    const table = element("table", { className: "answer" }, element("thead", {}, head), body);
    const frame = element("div", { className: "scroll", tabIndex: 0, role: "region", ariaLabel: "Rows" }, table);
    const more = element("button", { type: "button", onclick: addRows });
    function addRows() {
      const next = rows.slice(body.rows.length, body.rows.length + ROWS_AT_A_TIME);
      body.append(...next.map((row) => element("tr", {}, ...columns.map((name) => cellOf(Object.hasOwn(row, name) && row[name])))));
      const left = rows.length - body.rows.length;
      more.textContent = `Show more (${left.toLocaleString("en")} left)`;
      if (!left && document.activeElement === more) frame.focus({ preventScroll: true });
      more.hidden = !left;
    }
    addRows();
    answer.append(frame, more);
  }

  function showGraph(turtle) {
    answer.append(element("pre", { tabIndex: 0, role: "region", ariaLabel: "Turtle" }, turtle.slice(0, LONGEST_TEXT)));
    if (turtle.length > LONGEST_TEXT) answer.append(element("p", { className: "hint" }, "This is the start. The downloads hold all of it."));
  }

  // Returns the heading for the answer.
  function showAnswer(text, isGraph) {
    if (isGraph) {
      if (text.trim()) showGraph(text);
      return text.trim() ? "Statements" : "No statements";
    }
    const parsed = JSON.parse(text);
    if ("boolean" in parsed) return parsed.boolean ? "Yes" : "No";
    const rows = parsed.results.bindings;
    if (rows.length && parsed.head.vars.length) showTable(parsed.head.vars, rows);
    return rows.length ? counted(rows.length, "row") : "No rows";
  }

  function offerDownloads(query, formats) {
    const links = Object.entries(formats).map(([name, [format, extension]]) =>
      element("a", { href: `${linkTo(query)}&format=${format}`, download: `answer.${extension}` }, name),
    );
    downloads.replaceChildren(element("span", {}, "Download"), ...links);
    downloads.hidden = false;
  }

  function goTo(line, column) {
    const lines = editor.value.split("\n");
    const before = [...(lines[line - 1] ?? "")].slice(0, column - 1).join("");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, before.length);
    editor.focus();
    editor.setSelectionRange(start, start + editor.value.slice(start).match(/^\S*/)[0].length);
    editor.scrollTop = (line - 4) * parseFloat(getComputedStyle(editor).lineHeight);
  }

  function showProblem(message) {
    const place = message.match(/^Syntax error at line (\d+), column (\d+)/);
    if (!place) return problem.append(element("pre", {}, message));
    // The line and the mark under it must not wrap.
    const [first, line, mark, ...rest] = message.split("\n");
    const parts = [first, element("span", {}, `${line}\n${mark}`), rest.join("\n")];
    problem.append(
      element("pre", { className: "placed", tabIndex: 0, role: "group", ariaLabel: "Syntax error" }, ...parts),
      element("button", { type: "button", onclick: () => goTo(+place[1], +place[2]) }, `Go to line ${place[1]}`),
    );
  }

  function clear(heading) {
    running?.abort();
    for (const part of [problem, warnings, answer]) part.replaceChildren();
    downloads.hidden = true;
    status.textContent = heading;
  }

  async function run() {
    clear("Running…");
    const [query, started, request] = [editor.value, performance.now(), (running = new AbortController())];
    stop.hidden = false;
    try {
      const response = await fetch("sparql", {
        method: "POST",
        headers: { Accept: "application/sparql-results+json, text/turtle", "Content-Type": "application/sparql-query", Prefer: "advice" },
        body: query,
        signal: request.signal,
      });
      const text = await response.text();
      if (!response.ok) {
        status.textContent = "No answer";
        return showProblem(text.trimEnd());
      }
      const isGraph = response.headers.get("Content-Type").startsWith("text/turtle");
      const seconds = ((performance.now() - started) / 1000).toFixed(2);
      status.replaceChildren(showAnswer(text, isGraph), " ", element("small", {}, `in ${seconds} s`));
      offerDownloads(query, isGraph ? GRAPH_DOWNLOADS : TABLE_DOWNLOADS);
      for (const warning of JSON.parse(response.headers.get("Kg-Warnings") ?? "[]")) {
        warnings.append(element("p", { className: "notice" }, warning));
      }
    } catch {
      if (request.signal.aborted) return;
      status.textContent = "No answer";
      showProblem("The server could not be reached. Check that it is still running.");
    } finally {
      if (running === request) {
        if (document.activeElement === stop) form.elements.run.focus();
        stop.hidden = true;
      }
    }
  }

  function remember() {
    const address = new URL(linkTo(editor.value), location.href).href;
    if (address !== location.href) history.pushState(null, "", address);
    shownSearch = location.search;
    return address;
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    remember();
    await run();
    status.scrollIntoView({ block: "nearest" });
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && form.contains(event.target)) {
      event.preventDefault();
      form.requestSubmit();
    }
  });
  stop.addEventListener("click", () => clear("Stopped"));
  share.addEventListener("click", async () => {
    const address = remember();
    try {
      await navigator.clipboard.writeText(address);
      share.textContent = "Copied";
    } catch {
      // The clipboard is closed to pages that come over plain HTTP.
      share.textContent = "The link is in the address bar";
    }
    setTimeout(() => (share.textContent = "Copy link"), 2500);
  });
  editor.addEventListener("input", numberLines);
  editor.addEventListener("scroll", () => (numbers.scrollTop = editor.scrollTop));

  addEventListener("popstate", () => {
    if (location.search === shownSearch) return; // Only the fragment has changed.
    shownSearch = location.search;
    editor.value = new URLSearchParams(location.search).get("query") ?? firstQuery;
    numberLines();
    run();
  });

  const example = document.querySelector(".examples [aria-current]");
  if (example) example.closest("ul").scrollTop = example.offsetTop - 40;
  numberLines();
  if ("run" in form.dataset) run();
}
