// Narrows a reference page to the entries that hold every typed word. The address keeps the words.
"use strict";
{
  const box = document.getElementById("filter");
  const sections = [...document.querySelectorAll(".filtered")];
  const entries = [...document.querySelectorAll(".filtered .term")].map((entry) => [entry, entry.textContent.toLowerCase()]);

  function narrow() {
    const words = box.value.toLowerCase().split(/\s+/).filter(Boolean);
    for (const [entry, text] of entries) entry.hidden = !words.every((word) => text.includes(word));
    for (const section of sections) section.hidden = words.length > 0 && !section.querySelector(".term:not([hidden])");
    document.body.classList.toggle("narrowed", words.length > 0);
    const shown = entries.filter(([entry]) => !entry.hidden).length;
    document.getElementById("filter-tally").textContent = words.length ? `${shown} of ${entries.length}` : "";
  }

  function setWords(words) {
    box.value = words;
    history.replaceState(null, "", location.pathname + (words ? `?${new URLSearchParams({ q: words })}` : ""));
    narrow();
  }

  box.addEventListener("input", () => setWords(box.value));
  // A link within the page may lead to an entry that is hidden.
  document.addEventListener("click", ({ target }) => {
    const link = target.closest('a[href^="#"]');
    if (link && document.getElementById(link.getAttribute("href").slice(1))?.closest("[hidden]")) setWords("");
  });
  box.value = new URLSearchParams(location.search).get("q") ?? "";
  narrow();
}
