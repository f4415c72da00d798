// Starts a query page. This is a classic script, because a page that is opened from disk can load no module.
"use strict";
{
  const module = document.currentScript.dataset.module;

  function sayUnanswered() {
    const address = new URLSearchParams(location.search || (location.hash.includes("=") ? location.hash.slice(1) : ""));
    document.getElementById("ask")?.toggleAttribute("hidden", true);
    document.getElementById("cannot-ask").hidden = false;
    if (!address.size) return;
    document.getElementById("outcome")?.toggleAttribute("hidden", true);
    document.getElementById("unanswered").hidden = false;
    document.querySelector("#unanswered pre").textContent = [...address].map((pair) => pair.join("=")).join("\n");
  }

  if (!module || location.protocol === "file:") sayUnanswered();
  else import(`./${module}`).catch(sayUnanswered);
}
