// The part of a page that shows one question at a time: its progress, and then its answer or its problem.
import { isModelColumn } from "./cells.js";
import { downloadButtons } from "./downloads.js";
import { namesOf } from "./names.js";
import { byId, counted, element, ticked } from "./page.js";
import { Table } from "./table.js";

const [status, stop, downloads, problem, notes, rows] = ["status", "stop", "downloads", "problem", "notes", "rows"].map(byId);
let running = null;

export function clear(heading = "") {
  running?.abort();
  for (const part of [downloads, problem, notes, rows]) part.replaceChildren();
  status.textContent = heading;
  if (document.activeElement === stop) byId("run").focus();
  stop.hidden = true;
}

function show(answer, seconds, context) {
  const { boolean, columns, isGraph } = answer;
  const noun = isGraph ? "statement" : "row";
  clear(!columns ? (boolean ? "Yes" : "No") : answer.rows.length ? counted(answer.rows.length, noun) : `No ${noun}s`);
  if (seconds) status.append(" ", element("small", {}, `in ${seconds.toFixed(2)} s`));
  if (!answer.rows?.length || !columns.length) return;
  const table = new Table(answer, context);
  rows.append(...table.elements);
  downloads.append(element("span", {}, "Download"), ...downloadButtons(table, isGraph, context.stem));
}

/**
 * Shows what `work({signal, report})` returns: an `answer`, and `remarks` on it. Returns the error if it throws one.
 * A later question, or Stop, ends it. `context` has the `stem` of a download's name, and any `verdicts`.
 */
export async function answerWith(work, context) {
  clear("Running…");
  const [{ signal }, started] = [(running = new AbortController()), performance.now()];
  stop.hidden = false;
  // The rows are worth showing without their links.
  const names = namesOf("benchmark").catch(() => null);
  try {
    const { answer, remarks, stored } = await work({ signal, report: (step) => (status.textContent = step) });
    const [seconds, benchmarks] = [(performance.now() - started) / 1000, await names];
    const models = answer.columns?.some(isModelColumn) && (await namesOf("model").catch(() => null));
    if (signal.aborted) return;
    show(answer, stored ? null : seconds, { ...context, benchmarks, models: models || null });
    notes.append(...remarks.map((remark) => element("p", { className: "notice" }, ...ticked(remark))));
  } catch (error) {
    if (signal.aborted) return;
    clear("No answer");
    problem.append(element("p", { className: "notice bad" }, ...ticked(error.message)));
    return error;
  }
}

/** On a narrow screen the answer starts below the fold. */
export const reveal = () => status.scrollIntoView({ block: "nearest" });

stop.addEventListener("click", () => clear("Stopped"));
