// Loaded before the page is drawn, so that controls which need a script never flash or shift.
"use strict";
document.documentElement.classList.add("js");

// An alias's IRI leads on to the canonical page, but its fragments are parts of its own record.
if (location.hash && document.currentScript.dataset.record) {
  location.replace(document.currentScript.dataset.record + location.hash);
}

// Where a lineage picture is wider than the screen, the page's own benchmark is what must be in view.
document.addEventListener("DOMContentLoaded", () => {
  const card = document.querySelector(".picture .lineage-focus");
  if (!card) return;
  const picture = card.closest(".picture");
  const beyond = card.getBoundingClientRect().right - picture.getBoundingClientRect().right;
  if (beyond > 0) picture.scrollLeft = beyond + 40;
});

document.addEventListener("click", async (event) => {
  const button = event.target.closest("button.copy");
  if (!button) return;
  const code = button.parentElement.querySelector("pre");
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    // The clipboard is closed to pages that come over plain HTTP.
    getSelection().selectAllChildren(code);
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 1600);
});
