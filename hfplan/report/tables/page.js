"use strict";

// In pixels, as page.css prints.
const PRINTED_WIDTH = 690; // fits across both A4 and Letter
const PRINTED_FONT = "8.5pt system-ui, sans-serif";
const PADDING = 10;
const WRAPS_AT = { label: 120, name: 100, prose: 160 };

const table = document.getElementById("table");
const headings = [...table.tHead.rows[0].cells];
const rows = [...table.tBodies[0].rows].map((element) => ({
  element,
  cells: [...element.cells].map(read),
}));

// A cell sorts by its exact figure, and is filtered by the one shown: 41.7% is shown as 42%.
function read({ textContent: text, dataset }) {
  const figure = Number(dataset.value || text || NaN);
  return { text: fold(text), figure, shown: /^\d+%$/.test(text) ? parseInt(text) : figure };
}

function fold(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
}

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// Figures come before words, and blanks last, whichever way the column is sorted.
function sortBy(column) {
  const way = headings[column].ariaSort === "ascending" ? -1 : 1;
  const group = (cell) => (cell.text === "" ? 2 : isNaN(cell.figure) ? 1 : 0);
  const { compare } = new Intl.Collator("en", { numeric: true });
  rows.sort(({ cells: one }, { cells: other }) => {
    const [a, b] = [one[column], other[column]];
    return group(a) - group(b) || way * (group(a) ? compare(a.text, b.text) : a.figure - b.figure);
  });
  headings.forEach((heading) => heading.removeAttribute("aria-sort"));
  headings[column].setAttribute("aria-sort", way > 0 ? "ascending" : "descending");
  table.tBodies[0].replaceChildren();
  rows.forEach((row) => table.tBodies[0].append(row.element));
}

// The forms of the command line: any of a list such as C,M or 1,3-5, and 3+, <3 or >=3.
function testFor(typed, ofFigures) {
  const parts = fold(typed).split(/[,;]| or /).map((part) => part.trim()).filter(Boolean);
  const tests = parts.map((part) => (ofFigures && figureTest(part)) || textTest(part));
  return (cell) => !tests.length || tests.some((test) => test(cell));
}

function textTest(text) {
  return (cell) => cell.text.includes(text);
}

function figureTest(typed) {
  const plain = typed
    .replace(/(\d+) +(\d)[/\u2044](\d+)/g, (_, whole, a, b) => (+whole + a / b).toFixed(3))
    .replace(/[\s%]/g, "")
    .replace("\u2265", ">=")
    .replace("\u2264", "<=");
  const parts = /^([<>]?)(=?)(\d+(?:\.\d+)?)(?:(?:[-\u2013]|\.\.|to)([\d.]+)|(\+))?$/.exec(plain);
  if (!parts) return null;
  const [, sign, orEqual, low, high, orMore] = parts;
  return ({ shown }) => {
    if (orMore) return shown >= +low;
    if (high) return shown >= +low && shown <= +high;
    if (!sign) return shown === +low;
    return (sign === "<" ? shown < +low : shown > +low) || (orEqual !== "" && shown === +low);
  };
}

function filter() {
  const words = fold(search.value).split(/\s+/);
  const tests = boxes.flatMap((box, column) =>
    box.value ? [[column, testFor(box.value, rows.some((row) => !isNaN(row.cells[column].figure)))]] : [],
  );
  for (const { element, cells } of rows) {
    element.hidden = !(
      words.every((word) => cells.some((cell) => cell.text.includes(word))) &&
      tests.every(([column, test]) => test(cells[column]))
    );
  }
  const shown = rows.filter((row) => !row.element.hidden).length;
  count.value = `${shown} of ${rows.length} ${rows.length === 1 ? "row" : "rows"}`;
  const inUse = [search, ...boxes].filter((box) => box.value.trim());
  const told = inUse.map((box) => `${box.ariaLabel.replace(/^Filter /, "")} ${box.value.trim()}`);
  filtersInUse.textContent = told.length ? `Filters: ${told.join("; ")}` : "";
  clear.disabled = !inUse.length;
}

function clearFilters() {
  for (const box of [search, ...boxes]) box.value = "";
  filter();
}

// The columns in groups that each fit across a sheet, with those that name a row in all of them.
function columnsBySheet() {
  const pen = document.createElement("canvas").getContext("2d");
  const widest = (texts, weight = "") => {
    pen.font = `${weight} ${PRINTED_FONT}`;
    return [...new Set(texts)].reduce((most, t) => Math.max(most, pen.measureText(t).width), 0);
  };
  const widths = headings.map((heading, column) => {
    const texts = rows.map((row) => row.element.cells[column].textContent);
    const wrapped = Math.min(widest(texts), WRAPS_AT[heading.className] ?? Infinity);
    const word = widest(texts.flatMap((text) => text.split(" ")));
    return Math.max(wrapped, word, widest(heading.textContent.split(" "), "bold")) + PADDING;
  });
  const columns = headings.map((_, column) => column);
  const leads = columns.filter((column) => headings[column].matches(".label"));
  const sheets = [[...leads]];
  for (const column of columns.filter((each) => !leads.includes(each))) {
    const used = sheets.at(-1).reduce((sum, each) => sum + widths[each], 0);
    if (used + widths[column] > PRINTED_WIDTH) sheets.push([...leads]);
    sheets.at(-1).push(column);
  }
  return sheets;
}

function splitForPrinting() {
  const groups = columnsBySheet();
  sheets.replaceChildren();
  document.body.classList.toggle("split", groups.length > 1);
  for (const columns of groups.length > 1 ? groups : []) {
    const part = add(sheets, "table");
    const copy = (from, to) => add(to, "tr").append(...columns.map((n) => from[n].cloneNode(true)));
    copy(headings, part.createTHead());
    const body = part.createTBody();
    rows.forEach(({ element }) => element.hidden || copy(element.cells, body));
  }
}

const tools = Object.assign(document.createElement("p"), { id: "tools" });
const sheets = Object.assign(document.createElement("div"), { id: "sheets" });
const search = add(tools, "input", { type: "search", placeholder: "Search", ariaLabel: "Search" });
const clear = add(tools, "button", { textContent: "Clear filters", onclick: clearFilters });
const count = add(tools, "output");
const filtersInUse = add(tools, "span", { id: "in-use" });
add(tools, "small", {
  textContent: "Choose a heading to sort. Under it, filter by text, or by 3, <3, 3+, 2-5 or a list such as C,M.",
});
table.parentElement.before(tools);
table.after(sheets);

const filters = add(table.tHead, "tr", { className: "filters" });
const boxes = headings.map((heading, column) => {
  const name = heading.textContent;
  heading.replaceChildren();
  // Not a real button, which Chromium leaves out of the header that it repeats on each sheet.
  add(heading, "span", { textContent: name, role: "button", tabIndex: 0 });
  heading.addEventListener("keydown", ({ key }) => key === "Enter" && sortBy(column));
  heading.addEventListener("click", () => sortBy(column));
  const cell = add(filters, "td", { className: heading.className });
  return add(cell, "input", { size: 1, ariaLabel: `Filter ${name}` });
});
document.addEventListener("input", filter);
window.addEventListener("beforeprint", splitForPrinting);
filter();
