// Shows the run under the pointer beneath its chart, where its link can be reached.
"use strict";

function showRun({ target, clientX }) {
  const chart = target.closest(".timeline");
  if (!chart) return;
  const runs = document.getElementById("runs").content.children;
  const values = chart.dataset.values.split("|");
  const box = chart.getBoundingClientRect();
  const place = ((clientX - box.left) / box.width) * runs.length - 0.5;
  let run = values.length - 1;
  values.forEach((value, index) => {
    if (value && Math.abs(index - place) < Math.abs(run - place)) run = index;
  });
  const value = Object.assign(document.createElement("b"), { textContent: values[run] });
  chart.nextElementSibling.replaceChildren(value, " at ", runs[run].cloneNode(true));
  chart.style.setProperty("--pointed", `${(100 * (run + 0.5)) / runs.length}%`);
}

// A step's mark may lead to a finding that is folded away.
function unfoldFinding() {
  document.querySelector("details:has(> .finding:target)")?.setAttribute("open", "");
  document.querySelector(".finding:target")?.scrollIntoView();
}

window.addEventListener("hashchange", unfoldFinding);
document.addEventListener("pointermove", showRun);
document.addEventListener("pointerdown", showRun);
