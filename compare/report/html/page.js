// Sorting, filtering and tabs. Without the script the page shows everything, unfiltered.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const collator = new Intl.Collator("en", { numeric: true });

function sortKey(cell) {
  return "order" in cell.dataset ? Number(cell.dataset.order) : cell.textContent;
}

// In both directions numbers come before texts, and empty cells last.
function compareKeys(one, other, direction) {
  const kind = (key) => (typeof key === "number" ? 0 : key ? 1 : 2);
  if (kind(one) !== kind(other)) return kind(one) - kind(other);
  return direction * (kind(one) === 0 ? one - other : collator.compare(one, other));
}

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const keyed = [...body.rows].map((row) => [sortKey(row.cells[heading.cellIndex]), row]);
  keyed.sort((one, other) => compareKeys(one[0], other[0], direction));
  body.replaceChildren();
  for (const [, row] of keyed) body.append(row);
}

function applyFilter(bar) {
  const statuses = all("[aria-pressed=true]", bar).map((button) => button.value);
  const name = bar.querySelector("input").value.trim().toLowerCase();
  let shown = 0;
  for (const section of all(".benchmark")) {
    const rows = all("tr[data-status]", section);
    for (const row of rows) row.hidden = statuses.length > 0 && !statuses.includes(row.dataset.status);
    const count = rows.filter((row) => !row.hidden).length;
    const named = section.querySelector("h2").textContent.toLowerCase().includes(name);
    section.hidden = !named || (statuses.length > 0 && count === 0);
    section.classList.toggle("filtered", statuses.length > 0);
    if (statuses.length > 0 && !section.hidden) section.open = true;
    if (!section.hidden) shown += rows.length ? count : 1;
  }
  const filtering = statuses.length > 0 || name;
  bar.querySelector("output").value = filtering ? `${shown} row${shown === 1 ? "" : "s"}` : "";
}

function makeFilter(bar) {
  for (const button of all("button", bar)) {
    button.addEventListener("click", () => {
      button.setAttribute("aria-pressed", button.getAttribute("aria-pressed") !== "true");
      applyFilter(bar);
    });
  }
  bar.querySelector("input").addEventListener("input", () => applyFilter(bar));
  bar.hidden = false;
}

function makeTabs(tabs) {
  const panes = [...tabs.children];
  const bar = document.createElement("nav");
  const choose = (chosen) =>
    panes.forEach((pane, index) => {
      pane.hidden = pane !== chosen;
      bar.children[index].setAttribute("aria-pressed", pane === chosen);
    });
  for (const pane of panes) {
    const button = bar.appendChild(document.createElement("button"));
    button.textContent = pane.dataset.pane;
    button.hidden = panes.length === 1 && !pane.dataset.pane;
    button.addEventListener("click", () => choose(pane));
  }
  choose(panes.find((pane) => "chosen" in pane.dataset) ?? panes[0]);
  tabs.prepend(bar);
}

function reveal(hash) {
  const section = document.getElementById(hash.slice(1));
  if (section) Object.assign(section, { open: true, hidden: false });
}

all(".tabs").forEach(makeTabs);
makeFilter(document.getElementById("filter"));
reveal(location.hash);
document.addEventListener("click", ({ target }) => {
  if (target.matches(".sortable th button")) sortBy(target.parentNode);
  if (target.matches("a")) reveal(target.hash);
});
