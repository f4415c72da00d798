// The fields of a library query's form.
import { namesOf } from "./names.js";
import { byId, element } from "./page.js";
import { choiceOf, valueIn } from "./parameters.js";
import { folded } from "./spelling.js";

const MOST_SUGGESTIONS = 200;

export const fieldOf = (name) => byId(`parameter-${name}`);

/** A value that a list lacks is added to it, so that the form always shows what was asked. */
export function fill(parameter, address) {
  const field = fieldOf(parameter.name);
  let value = valueIn(address, parameter);
  field.querySelector(".unlisted")?.remove();
  if (value && parameter.choices.length) {
    const choice = choiceOf(value, parameter);
    if (!choice) field.append(element("option", { value, className: "unlisted" }, value));
    value = choice ?? value;
  }
  field.value = value;
}

/** Suggests the names that fit what is typed. Where a field takes several, that is what follows its last comma. */
export function suggestNames({ name, suggested, several }) {
  const field = fieldOf(name);
  if (!suggested) return;
  async function suggest() {
    const names = await namesOf(suggested).catch(() => null);
    const [before] = field.value.match(several ? /^(?:.*,\s*)?/ : /^/);
    const typed = folded(field.value.slice(before.length).trim());
    const fitting = [...(names?.labels ?? [])].filter((entry) => folded(entry.join(" ")).includes(typed));
    field.list.replaceChildren(...fitting.slice(0, MOST_SUGGESTIONS).map(([id, label]) => element("option", { value: before + id, label })));
  }
  field.addEventListener("focus", suggest);
  field.addEventListener("input", suggest);
  if (document.activeElement === field) suggest();
}
