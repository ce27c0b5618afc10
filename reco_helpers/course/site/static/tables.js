// On a phone, a table with too many columns becomes a list: each row has a heading, and under it
// its other cells, each after its column's name.
const phone = matchMedia("(max-width: 36rem)");

function stack(table, names) {
  const heading = names.includes("title") ? names.indexOf("title") : names.indexOf("#") + 1;
  for (const row of table.tBodies[0].rows) {
    [...row.cells].forEach((cell, n) => (cell.dataset.name = names[n] ?? ""));
    const cell = row.cells[heading]; // a number means nothing without its column's name
    cell?.classList.toggle("row-heading", Number.isNaN(Number(cell.textContent)));
  }
  table.classList.add("stacked");
}

function fitTables(within) {
  for (const table of within.querySelectorAll("table:has(thead):has(tbody)")) {
    table.classList.remove("stacked");
    if (!phone.matches) continue;
    const names = [...table.tHead.rows[0].cells].map((cell) => cell.textContent);
    const squeezesTitles = names.includes("title") && names.length > 4;
    if (squeezesTitles || table.offsetWidth > table.parentNode.clientWidth) stack(table, names);
  }
}

fitTables(document);
phone.addEventListener("change", () => fitTables(document));
document.addEventListener("toggle", (event) => fitTables(event.target), true);
