// Starts a query page. This is a classic script, because a page that is opened from disk can load no module.
"use strict";
{
  const module = document.currentScript.dataset.module;
  const address = new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : location.search);
  const [main, outcome] = [document.querySelector("main"), document.getElementById("outcome")];

  function sayUnanswered() {
    document.getElementById("ask")?.toggleAttribute("hidden", true);
    document.getElementById("cannot-ask").hidden = false;
    if (!address.size) return;
    document.getElementById("unanswered").hidden = false;
    document.querySelector("#unanswered pre").textContent = [...address].map((pair) => pair.join("=")).join("\n");
  }

  // The rows that come with the page are no answer to what its address asks.
  outcome?.toggleAttribute("hidden", address.size > 0);
  if (!module || location.protocol === "file:") sayUnanswered();
  else {
    main.ariaBusy = "true";
    import(`./${module}`).then(() => (outcome.hidden = false), sayUnanswered).finally(() => (main.ariaBusy = null));
  }
}
