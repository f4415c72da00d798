// Access to the page: the data that the site's writer put into it, and its elements.

export const byId = (id) => document.getElementById(id);

/** The JSON in the script element with this id; null if the page has none. */
export const embedded = (id) => JSON.parse(byId(id)?.textContent ?? "null");

export const settings = embedded("settings");

/** The address of a path from the site's root. */
export const siteUrl = (path) => new URL(`./${path}`, new URL("../../", import.meta.url)).href;

/** Strings among the children become text, never markup. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Text in which code stands between backticks, as children for `element`. */
export const ticked = (text) => text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));
