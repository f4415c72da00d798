// The SPARQL page: the editor, its examples and its answer.
import { followAddress, offerLink, remember } from "./address.js";
import { inQueryOrder } from "./answer.js";
import { ask } from "./backend.js";
import { readDraft, writeDraft } from "./draft.js";
import { Editor } from "./editor.js";
import { fetchText } from "./fetching.js";
import { hintsFor } from "./hints.js";
import { answerWith, clear, reveal } from "./outcome.js";
import { byId, embedded, siteUrl } from "./page.js";
import { Problem } from "./problem.js";
import { didYouMean } from "./spelling.js";
import { tokensOf } from "./tokens.js";
import { loadVocabulary } from "./vocabulary.js";

const examples = new Map([...document.querySelectorAll(".examples a")].map((link) => [link.dataset.name, link]));
// The text that the address stands for. Any other is a draft.
let addressed = embedded("first-query");

// On a slow connection, a reader may have typed before the editor came.
if (byId("query").value !== byId("query").defaultValue) writeDraft(byId("query").value);
const editor = new Editor(byId("query"), {
  onRun: () => byId("ask").requestSubmit(),
  onChange: () => writeDraft(editor.text === addressed ? null : editor.text),
});

async function textFor(address) {
  const stray = [...address.keys()].find((name) => !["query", "example", "default-graph-uri"].includes(name));
  if (stray !== undefined || address.getAll("query").length + address.getAll("example").length > 1) {
    throw new Problem(`This page takes one \`query\` or one \`example\`, and the address has: ${[...address.keys()].join(", ")}.`);
  }
  const name = address.get("example");
  if (name === null) return address.get("query") || embedded("first-query");
  if (!examples.has(name)) throw new Problem(`No query is named “${name}”.${didYouMean(name, examples.keys())}`);
  return fetchText(siteUrl(`queries/${name}/example.rq`));
}

function markExample(name) {
  for (const [own, link] of examples) link.ariaCurrent = own === name ? "true" : null;
  const link = examples.get(name);
  if (!link) return;
  link.closest("details").open = true;
  link.closest("ul").scrollTop = link.offsetTop - 40;
}

async function answerEditor(task) {
  const [sparql, vocabulary] = [editor.text, loadVocabulary()];
  const tokens = tokensOf(sparql);
  editor.mark([]);
  try {
    const answer = inQueryOrder(await ask(sparql, task), tokens);
    const hints = (await vocabulary) ? hintsFor(tokens, await vocabulary, !(answer.boolean || answer.rows?.length)) : [];
    if (editor.text === sparql) editor.mark(hints);
    return { answer, remarks: [...new Set(hints.map(({ message }) => message))] };
  } catch (error) {
    if (error.offset !== undefined && editor.text === sparql) {
      const token = tokens.find(({ end }) => end > error.offset) ?? tokens.at(-1);
      editor.mark([{ token, message: error.message }], "error");
    }
    throw error;
  }
}

async function open(address) {
  const draft = readDraft();
  markExample(address.get("example"));
  if (!address.size) {
    addressed = embedded("first-query");
    editor.text = draft ?? addressed;
    return clear();
  }
  await answerWith(async (task) => {
    const text = await textFor(address);
    task.signal.throwIfAborted();
    addressed = text.replace(/\r\n?/g, "\n");
    editor.text = draft ?? addressed;
    if (draft !== null) return clear("Edited, and not yet run");
    return answerEditor(task);
  }, { stem: "answer" });
}

byId("ask").addEventListener("submit", async (event) => {
  event.preventDefault();
  writeDraft(null);
  if (editor.text !== addressed || !document.querySelector(".examples [aria-current]")) {
    remember({ query: (addressed = editor.text) });
    writeDraft(null);
    markExample(null);
  }
  await answerWith(answerEditor, { stem: "answer" });
  reveal();
});
// Staying on the page keeps the engine and its graph loaded.
for (const [example, link] of examples) {
  link.addEventListener("click", async (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    remember({ example });
    writeDraft(null);
    await open(new URLSearchParams({ example }));
    reveal();
  });
}
offerLink(() => ({ query: editor.text }));
followAddress(open);
