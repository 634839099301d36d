// What a reader takes away: a table as CSV or on the clipboard, and a chart as an image.
// A table is a list of rows, with the head first. A cell is text, a number, or {text, value}.
"use strict";

// sheetCell gives a figure in full, and keeps a spreadsheet from running text as a formula.
function sheetCell(cell, separator) {
  const value = typeof cell === "object" && cell ? cell.value : cell;
  let text = String(value ?? "");
  if (/^ *[=+\-@\t\r\n]/.test(text) && !/^[+-]?[\d.]+(e[+-]?\d+)?%?$/.test(text)) text = "'" + text;
  return /["\r\n]/.test(text) || text.includes(separator) ? `"${text.replaceAll('"', '""')}"` : text;
}

const sheetText = (rows, separator) => rows.map(row => row.map(cell => sheetCell(cell, separator)).join(separator) + "\r\n").join("");

function save(name, extension, blob) {
  const href = URL.createObjectURL(blob), stem = `${data.title} ${name}`.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "");
  el("a", { href, download: `${[...stem].slice(0, 80).join("")}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60e3);
}

// tool is a button that says for a moment how its action went.
function tool(text, label, act) {
  const node = button(text, label, async () => {
    spoken.textContent = node.textContent = await act().then(done => done ?? text, error => `Failed: ${error.message}`);
    setTimeout(() => { node.textContent = text; }, 3000);
  });
  return node;
}

// The byte order mark has Excel read the file as UTF-8.
const tableTools = (name, rows) => [
  tool("Copy", `Copy ${name}`, async () => navigator.clipboard.writeText(sheetText(rows(), "\t")).then(() => "Copied")),
  tool("CSV", `Save ${name} as CSV`, async () => save(name, "csv", new Blob(["\ufeff", sheetText(rows(), ",")], { type: "text/csv" }))),
];

// portrait returns a node as it looks, as an SVG image that holds a copy of it and the page's styles.
function portrait(node, name) {
  setWhole(node, true);
  const copy = node.cloneNode(true), canvases = node.querySelectorAll("canvas"), width = node.scrollWidth + 32, height = node.offsetHeight + 72;
  copy.querySelectorAll("canvas").forEach((canvas, i) => canvas.replaceWith(
    el("img", { src: canvases[i].toDataURL(), style: `display: block; width: ${canvases[i].offsetWidth}px; height: ${canvases[i].offsetHeight}px` })));
  setWhole(node, false);
  const styles = [...document.querySelectorAll("style")].map(style => style.textContent).join("");
  const theme = distinct(styles.match(/--[a-z]+(?=: #)/g)).map(name => `${name}: ${colour(name.slice(2))};`).join("");
  const picture = svg("svg", { width, height }, svg("foreignObject", { width, height },
    el("style", {}, styles), el("div.portrait", { style: `${theme} height: ${height}px` }, el("h3", {}, `${data.title}: ${name}`), copy)));
  const text = new XMLSerializer().serializeToString(picture).toWellFormed().replace(/[\0-\b\v\f\x0e-\x1f\ufffe\uffff]/g, "\ufffd");
  return el("img", { width, height, src: "data:image/svg+xml," + encodeURIComponent(text) });
}

async function saveImage(node, name) {
  const image = portrait(node, name), scale = Math.min(2, 16000 / image.height); // browsers refuse a taller canvas
  await image.decode();
  const canvas = el("canvas", { width: scale * image.width, height: scale * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  save(name, "png", await new Promise(done => canvas.toBlob(done)));
}

const imageTool = (name, node) => tool("Image", `Save ${name} as an image`, () => saveImage(node(), name));

// chartFigure puts tools under a chart. rows() is the chart in words and numbers, as it stands.
function chartFigure(selector, name, rows, ...content) {
  const alternative = el("div.alternative", { hidden: "" });
  const showTable = () => alternative.hidden || alternative.replaceChildren(tableFigure(name, rows(), 500));
  const toggle = button("Table", `Show ${name} as a table`, () => {
    toggle.ariaExpanded = String(alternative.hidden);
    alternative.hidden = !alternative.hidden;
    showTable();
  });
  toggle.ariaExpanded = "false";
  on("zoom clock curves rest", () => queueMicrotask(showTable));
  const figure = el(selector, {}, content, el("div.tools", {}, toggle, imageTool(name, () => figure)), alternative);
  return figure;
}
