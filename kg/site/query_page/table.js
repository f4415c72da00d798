// An answer's rows as a table that grows on request and sorts by any column.
import { cellOf, shownText } from "./cells.js";
import { element } from "./page.js";

const ROWS_AT_A_TIME = 100;
const NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;
const NEXT_ORDER = { none: "ascending", ascending: "descending", descending: "none" };
const { compare } = new Intl.Collator("en", { numeric: true });

/** Numbers go by value, even where a source's text holds them. They come before other text, and empty cells last. */
function sorted(rows, place, order) {
  if (order === "none") return rows;
  const sign = order === "ascending" ? 1 : -1;
  const keyed = rows.map((row) => {
    const text = row[place] ? shownText(row[place]) : "";
    return { row, text, group: NUMBER.test(text) ? 0 : text ? 1 : 2 };
  });
  keyed.sort((a, b) => a.group - b.group || sign * (a.group ? compare(a.text, b.text) : a.text - b.text));
  return keyed.map(({ row }) => row);
}

export class Table {
  /** `rows` is always in the order that is shown. `context` is for `cellOf`. */
  constructor({ columns, rows }, context) {
    Object.assign(this, { columns, rows, context, unsorted: rows });
    this.headers = columns.map((name, place) =>
      element("th", { scope: "col", ariaSort: "none" }, element("button", { type: "button", onclick: () => this.sortBy(place) }, name)),
    );
    this.body = element("tbody", {});
    const table = element("table", { className: "answer" }, element("thead", {}, element("tr", {}, ...this.headers)), this.body);
    this.frame = element("div", { className: "scroll", tabIndex: 0, role: "region", ariaLabel: "Rows" }, table);
    this.more = element("button", { type: "button", onclick: () => this.addRows() });
    this.elements = [this.frame, this.more];
    this.addRows();
  }

  sortBy(place) {
    const order = NEXT_ORDER[this.headers[place].ariaSort];
    this.headers.forEach((header, other) => (header.ariaSort = other === place ? order : "none"));
    this.rows = sorted(this.unsorted, place, order);
    this.body.replaceChildren();
    this.addRows();
  }

  addRows() {
    const start = this.body.rows.length;
    for (const row of this.rows.slice(start, start + ROWS_AT_A_TIME)) {
      this.body.append(element("tr", {}, ...row.map((term, place) => cellOf(term, this.columns[place], this.context))));
    }
    const left = this.rows.length - this.body.rows.length;
    this.more.textContent = `Show more (${left.toLocaleString("en")} left)`;
    if (!left && document.activeElement === this.more) this.frame.focus({ preventScroll: true });
    this.more.hidden = !left;
  }
}
