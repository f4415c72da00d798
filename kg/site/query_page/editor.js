// CodeMirror in the place of a text area. Tab is left to the browser, unless it accepts a completion.
import * as cm from "../vendor/codemirror.js";
import { completions } from "./completion.js";

const COLOURS = cm.HighlightStyle.define([
  { tag: [cm.tags.keyword, cm.tags.standard(cm.tags.variableName)], fontWeight: "700" },
  { tag: cm.tags.local(cm.tags.variableName), color: "var(--caution)" },
  { tag: cm.tags.atom, color: "var(--accent)" },
  { tag: cm.tags.string, color: "var(--good)" },
  { tag: cm.tags.comment, color: "var(--muted)" },
]);

export class Editor {
  constructor(textarea, { onRun, onChange }) {
    const keys = [
      { key: "Mod-Enter", run: () => (onRun(), true) },
      { key: "Tab", run: cm.acceptCompletion },
    ];
    this.view = new cm.EditorView({
      doc: textarea.value,
      extensions: [
        cm.keymap.of([...keys, ...cm.defaultKeymap, ...cm.historyKeymap]),
        cm.lineNumbers(),
        cm.history(),
        cm.bracketMatching(),
        cm.StreamLanguage.define(cm.sparql),
        cm.syntaxHighlighting(COLOURS),
        cm.autocompletion({ override: [completions], icons: false, activateOnCompletion: ({ label }) => label.endsWith(":") }),
        cm.EditorView.lineWrapping,
        cm.EditorView.contentAttributes.of({ "aria-label": "Query", tabindex: "0" }),
        cm.EditorView.updateListener.of((update) => update.docChanged && onChange()),
      ],
    });
    const hadFocus = document.activeElement === textarea;
    textarea.replaceWith(this.view.dom);
    if (hadFocus) this.view.focus();
  }

  get text() {
    return this.view.state.doc.toString();
  }

  set text(insert) {
    this.mark([]);
    if (insert !== this.text) this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert } });
  }

  /** Underlines each `token`, with its `message`. The cursor moves to an error. */
  mark(marks, severity = "warning") {
    const diagnostics = marks.map(({ token, message }) => ({ from: token.start, to: token.end, message, severity }));
    this.view.dispatch(cm.setDiagnostics(this.view.state, diagnostics));
    if (severity !== "error") return;
    this.view.dispatch({ selection: { anchor: marks[0].token.start }, scrollIntoView: true });
    this.view.focus();
  }
}
