// A page's question, held in its address so that it can be shared, reloaded and gone back to.
import { byId } from "./page.js";

// Static hosts refuse a long address, but they are never sent its fragment.
const LONGEST_SEARCH = 2000;
let followed = null;

export function currentAddress() {
  return new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : location.search);
}

/** What follows a page's path for these values. */
export function suffixFor(values) {
  const text = String(new URLSearchParams(values));
  return text && (text.length > LONGEST_SEARCH ? "#" : "?") + text;
}

export function remember(values) {
  followed = String(new URLSearchParams(values));
  if (followed !== String(currentAddress())) history.pushState(null, "", location.pathname + suffixFor(values));
}

/** Calls `open` with the address now, and whenever Back or Forward changes it. A link within the page does not. */
export function followAddress(open) {
  function follow() {
    if (followed === String(currentAddress())) return;
    followed = String(currentAddress());
    open(currentAddress());
  }
  addEventListener("popstate", follow);
  follow();
}

/** Makes the "Copy link" button work. `values` gives what the page's controls hold. */
export function offerLink(values) {
  const button = byId("share");
  button.addEventListener("click", async () => {
    const link = location.origin + location.pathname + suffixFor(values());
    try {
      await navigator.clipboard.writeText(link);
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = "Copy link"), 2500);
    } catch {
      // The clipboard is closed to pages that come over plain HTTP.
      prompt("Copy this link:", link);
    }
  });
}
