// Text that was typed and not yet run. It is kept for this tab and address, so that a reload loses nothing.

const key = () => `draft ${location.pathname}${location.search}${location.hash.includes("=") ? location.hash : ""}`;

// A browser may refuse storage, and the page works without it.
export function readDraft() {
  try {
    return sessionStorage.getItem(key());
  } catch {
    return null;
  }
}

export function writeDraft(text) {
  try {
    if (text === null) sessionStorage.removeItem(key());
    else sessionStorage.setItem(key(), text);
  } catch {}
}
