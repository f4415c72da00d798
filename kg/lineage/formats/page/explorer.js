"use strict";
const byId = (id) => document.getElementById(id);
const facts = JSON.parse(byId("facts").textContent);
const [canvas, world, trays, panel, details, matches, query, statusLine] = [
  "canvas", "world", "trays", "panel", "details", "matches", "query", "status",
].map(byId);
const nodes = new Map(facts.nodes.map((node) => [node.id, node]));
const folds = new Map(Object.entries(facts.folds));
const foldOf = new Map([...folds].flatMap(([fold, { ids }]) => ids.map((id) => [id, fold])));
const cardOf = (id) => world.querySelector(`[data-id="${CSS.escape(id)}"]`);
const MOST_LISTED = 30;

// Records' text only ever becomes text nodes.
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// Pan and zoom

// `fitted` holds until the reader pans or zooms.
const camera = { x: 0, y: 0, scale: 1, fitted: false };

function move(x, y, scale = camera.scale) {
  Object.assign(camera, { x, y, scale, fitted: false });
  world.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
}

function zoom(factor, x = canvas.clientWidth / 2, y = canvas.clientHeight / 2) {
  const scale = Math.min(6, Math.max(0.02, camera.scale * factor));
  const by = scale / camera.scale;
  move(x - (x - camera.x) * by, y - (y - camera.y) * by, scale);
}

function fit() {
  const box = world.getBBox();
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const scale = Math.max(0.02, Math.min(1.5, (width - 40) / box.width, (height - 40) / box.height));
  move(width / 2 - (box.x + box.width / 2) * scale, height / 2 - (box.y + box.height / 2) * scale, scale);
  camera.fitted = true;
}

// Pans just enough to show the target; of a large one, its top left corner.
function reveal(target, leastScale = 0) {
  if (camera.scale < leastScale) zoom(leastScale / camera.scale);
  const box = target.getBoundingClientRect();
  const { left, top, right, bottom } = canvas.getBoundingClientRect();
  const shift = (start, end, low, high) => {
    if (start >= low && end <= high) return 0;
    return Math.max(low + 20 - start, (low + high - start - end) / 2);
  };
  const [x, y] = [shift(box.left, box.right, left, right), shift(box.top, box.bottom, top, bottom)];
  if (x || y) move(camera.x + x, camera.y + y);
}

// When the panel opens or the phone is turned, a fitted drawing is fitted again, and any other keeps its centre.
let size = { width: canvas.clientWidth, height: canvas.clientHeight };

function resized() {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  if (width === size.width && height === size.height) return;
  if (camera.fitted) fit();
  else move(camera.x + (width - size.width) / 2, camera.y + (height - size.height) / 2);
  size = { width, height };
  if (chosen !== null && cardOf(chosen)) reveal(cardOf(chosen));
}
new ResizeObserver(resized).observe(byId("stage"));

const pointers = new Map();
let travelled = 0;

function zoomAt(factor, clientX, clientY) {
  const frame = canvas.getBoundingClientRect();
  zoom(factor, clientX - frame.left, clientY - frame.top);
}

canvas.addEventListener("pointerdown", (event) => {
  if (event.button === 0) pointers.set(event.pointerId, event);
  travelled = 0;
});
addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last) return;
  const other = [...pointers.values()].find((pointer) => pointer.pointerId !== event.pointerId);
  const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  if (other) zoomAt(apart(event, other) / (apart(last, other) || 1), other.clientX, other.clientY);
  else move(camera.x + event.clientX - last.clientX, camera.y + event.clientY - last.clientY);
  travelled += apart(event, last);
  pointers.set(event.pointerId, event);
});
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, (event) => pointers.delete(event.pointerId));
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoomAt(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event.clientX, event.clientY);
}, { passive: false });
byId("zoom-in").addEventListener("click", () => zoom(1.3));
byId("zoom-out").addEventListener("click", () => zoom(1 / 1.3));
byId("fit").addEventListener("click", fit);

// Folds open into trays, to the right of the drawing.

const opened = new Map();

function setOpen(fold, open) {
  if (open === opened.has(fold)) return;
  if (open) {
    const tray = document.createElementNS(canvas.namespaceURI, "g");
    tray.innerHTML = folds.get(fold).markup; // Escaped when the file was written, as the drawing was.
    trays.append(tray);
    opened.set(fold, tray);
  } else {
    opened.get(fold).remove();
    opened.delete(fold);
  }
  cardOf(fold).setAttribute("aria-expanded", open);
  let y = 0;
  for (const [id, tray] of opened) {
    tray.setAttribute("transform", `translate(${facts.width + 40} ${y})`);
    y += folds.get(id).height + 24;
  }
  markCards();
}

function toggle(fold, byKeyboard) {
  setOpen(fold, !opened.has(fold));
  fit();
  if (camera.scale < 0.4) reveal(opened.get(fold) ?? cardOf(fold), 0.6);
  if (byKeyboard) cardOf(opened.has(fold) ? folds.get(fold).ids[0] : fold).focus();
}

// Details

const FROM_CHILD = { member_of: "Member of", succeeds: "Succeeds", variant_of: "Variant of", sibling_of: "Mutual variant", alias_of: "Alias of" };
const FROM_PARENT = { member_of: "Members", succeeds: "Successors", variant_of: "Variants", sibling_of: "Mutual variant", alias_of: "Aliases" };
let chosen = null;

function jumpButton(id) {
  const button = element("button", element("bdi", nodes.get(id).name));
  button.addEventListener("click", () => choose(id, panel, true));
  return button;
}

function scoreOf({ value, unit, date, model, conditions }) {
  const about = [model ?? "as the record states it", date, conditions].filter(Boolean).join(", ");
  return element("div", `${Number(value.toPrecision(4))}${unit === "percent" ? "%" : ""}`, element("small", element("bdi", about)));
}

function rowsOf(node) {
  const rows = new Map([["Id", [node.id]]]);
  const add = (term, value) => rows.has(term) ? rows.get(term).push(value) : rows.set(term, [value]);
  for (const alias of node.aliases) add("Also called", element("bdi", alias));
  if (!node.placeholder) {
    const terms = { kind: "Kind", category: "Category", status: "Status", released: "Released", risk: "Contamination", saturation: "Saturation" };
    for (const [key, term] of Object.entries(terms)) add(term, node[key] ?? "not stated");
  }
  if (node.best_score) add("Best score", scoreOf(node.best_score));
  for (const score of node.score_history) add("Best over time", scoreOf(score));
  for (const [key, term] of Object.entries({ datasets: "Data", publishers: "Publishers", tasks: "Tasks", mentions: "Mentions" })) {
    for (const value of node[key] ?? []) add(term, element("bdi", value));
  }
  for (const link of facts.links) {
    if (link.child !== node.id && link.parent !== node.id) continue;
    const [terms, other] = link.child === node.id ? [FROM_CHILD, link.parent] : [FROM_PARENT, link.child];
    add(terms[link.relation], element("div", jumpButton(other), element("small", `stated by ${link.stated_by.join(" and ")}`)));
  }
  return [...rows].flatMap(([term, values]) => {
    const listed = values.slice(0, MOST_LISTED).map((value) => element("div", value));
    if (values.length > MOST_LISTED) listed.push(element("small", `and ${values.length - MOST_LISTED} more`));
    return [element("dt", term), element("dd", ...listed)];
  });
}

// Shows a benchmark's details. The focus goes to `target`: the panel, the "card", or with none nowhere.
function choose(id, target, zoomIn) {
  const node = nodes.get(id);
  if (foldOf.has(id)) setOpen(foldOf.get(id), true);
  const close = element("button", "Close");
  close.className = "close";
  close.addEventListener("click", closePanel);
  const about = node.placeholder ? "A record names this id in its lineage, but it has no record of its own." : node.summary;
  details.replaceChildren(close, element("h2", element("bdi", node.name)), element("p", element("bdi", about)), element("dl", ...rowsOf(node)));
  chosen = id;
  showPanel("", []);
  reveal(cardOf(id), zoomIn ? 0.9 : 0);
  (target === "card" ? cardOf(id) : target)?.focus();
}

function showPanel(said, listed) {
  statusLine.textContent = said;
  matches.replaceChildren(...listed);
  details.hidden = chosen === null;
  panel.classList.toggle("open", Boolean(said) || chosen !== null);
  panel.tabIndex = panel.classList.contains("open") ? 0 : -1;
  panel.scrollTop = 0;
  resized();
  markCards();
}

function closePanel() {
  const last = chosen;
  chosen = null;
  query.value = "";
  found = [];
  showPanel("", []);
  (last === null ? query : cardOf(last))?.focus();
}

// Search

let found = [];
// Case, accents, spaces and punctuation don't count: "swebench" finds "SWE-bench".
const plain = (text) => text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}+#]/gu, "");
const namesOf = new Map(facts.nodes.map((node) => [node.id, [node.id, node.name, ...node.aliases].map(plain)]));

function markCards() {
  const lit = new Set(found.flatMap((id) => [id, foldOf.get(id)]));
  for (const card of world.querySelectorAll(".lineage-card")) {
    card.classList.toggle("found", lit.has(card.dataset.id));
    card.classList.toggle("chosen", card.dataset.id === chosen);
  }
}

query.addEventListener("input", () => {
  const wanted = plain(query.value);
  const words = query.value.split(/\s+/).map(plain);
  const fits = ({ id }) => wanted && words.every((word) => namesOf.get(id).some((name) => name.includes(word)));
  const exact = ({ id }) => (id === query.value.trim()) + namesOf.get(id).includes(wanted);
  found = facts.nodes.filter(fits).sort((a, b) => exact(b) - exact(a)).map((node) => node.id);
  chosen = null;
  let said = found.length === 1 ? "1 match" : `${found.length || "No"} matches`;
  if (found.length > MOST_LISTED) said += `; the first ${MOST_LISTED} are listed`;
  if (facts.leftOut) said += `. ${facts.leftOut} folded benchmarks are not in this file, and were not searched`;
  showPanel(wanted ? said : "", found.slice(0, MOST_LISTED).map((id) => element("li", jumpButton(id))));
});
byId("search").addEventListener("submit", (event) => {
  event.preventDefault();
  if (found.length) choose(found[0], "card", true);
});
for (const part of [query, matches]) {
  part.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [query, ...matches.querySelectorAll("button")];
    stops[stops.indexOf(event.target) + step]?.focus();
  });
}

// Clicks and keys

function press(target, byKeyboard) {
  const id = target.closest(".lineage-card")?.dataset.id ?? target.closest(".close-fold")?.dataset.fold;
  if (folds.has(id)) toggle(id, byKeyboard);
  else if (id) choose(id, byKeyboard ? panel : null, false);
}

canvas.addEventListener("click", (event) => travelled < 5 && press(event.target, false));
canvas.addEventListener("focusin", ({ target }) => {
  if (target.matches(":is(.lineage-card, .close-fold):focus-visible")) reveal(target, 0.6);
});
addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    if (panel.classList.contains("open")) return closePanel();
    const fold = [...opened.keys()].findLast((id) => opened.get(id).contains(event.target)) ?? [...opened.keys()].at(-1);
    return fold && toggle(fold, true);
  }
  if (event.target === query || event.ctrlKey || event.metaKey || event.altKey) return;
  const pan = (x, y) => () => move(camera.x + x, camera.y + y);
  const actions = { "+": () => zoom(1.3), "=": () => zoom(1.3), "-": () => zoom(1 / 1.3), 0: fit, "/": () => query.select() };
  if (!panel.contains(event.target)) {
    Object.assign(actions, { ArrowLeft: pan(80, 0), ArrowRight: pan(-80, 0), ArrowUp: pan(0, 80), ArrowDown: pan(0, -80) });
  }
  if (event.target.matches(".lineage-card, .close-fold")) actions.Enter = actions[" "] = () => press(event.target, true);
  if (!Object.hasOwn(actions, event.key)) return;
  event.preventDefault();
  actions[event.key]();
});

// Until now the view box has fitted the drawing, which is all that a reader without scripts gets.
canvas.removeAttribute("viewBox");
for (const fold of folds.keys()) cardOf(fold).setAttribute("aria-expanded", false);
const lowScreen = matchMedia("(max-height: 700px)");
lowScreen.addEventListener("change", () => (byId("legend").open = !lowScreen.matches));
byId("legend").open = !lowScreen.matches;
resized();
fit();
if (camera.scale < 0.4 && facts.focus) reveal(cardOf(facts.focus), 0.7);
