// Tables, and the one of every figure of the report.
"use strict";

const paperLetters = 104; // that fit across a page
const cellText = cell => typeof cell === "number" ? number(cell, 7) : cell?.text ?? (typeof cell === "string" ? cell : "");

function tableOf([head, ...rows]) {
  const cell = (tag, content, scope) => el(tag, { scope, ...content?.attributes }, cellText(content));
  return el("table", {}, el("thead", {}, el("tr", {}, head.map(content => cell("th", content, "col")))),
    el("tbody", {}, rows.map(([name, ...rest]) => el("tr", {}, cell("th", name, "row"), rest.map(content => cell("td.number", content))))));
}

// folded cuts a table that is too wide for paper into several, which repeat the first column.
function folded(rows) {
  const [head, ...body] = rows, longest = texts => largest(texts.map(text => text.length));
  const widths = head.map((title, c) => 3 + Math.min(36, longest([...cellText(title).split(" "), ...body.map(row => cellText(row[c]))])));
  const parts = [[]];
  let used = widths[0] = Math.max(widths[0], 16);
  for (let c = 1; c < head.length; c++) {
    if ((used += widths[c]) > paperLetters && parts.at(-1).length > 0) {
      parts.push([]);
      used = widths[0] + widths[c];
    }
    parts.at(-1).push(c);
  }
  return parts.map(columns => rows.map(row => [0, ...columns].map(c => row[c])));
}

const scrollBox = (name, ...content) => el("div.scroll", { tabindex: 0, role: "region", "aria-label": name }, content);

// foldingTable scrolls on a screen, and is folded on paper.
function foldingTable(name, rows) {
  const box = scrollBox(name, tableOf(rows));
  let wasFolded = false;
  return drawing(box, "", () => {
    const folds = root.classList.contains("paper");
    if (folds !== wasFolded) box.replaceChildren(...(folds ? folded(rows) : [rows]).map(tableOf));
    wasFolded = folds;
  });
}

// tableFigure shows at most so many rows. What is copied or saved has them all.
function tableFigure(name, rows, most = Infinity) {
  return el("figure.table", {}, foldingTable(name, rows.slice(0, most + 1)),
    rows.length - 1 > most && note(`The first ${number(most)} of ${number(rows.length - 1)} rows. Copy and CSV give them all.`),
    el("div.tools", {}, tableTools(name, () => rows)));
}

function recordsTable(kind, records) {
  const figures = distinct(records.flatMap(record => record.figures));
  const cell = (record, i) => ({ text: record.texts[i], value: record.values[i], attributes: { title: record.values[i] } });
  return el("div.card", { "data-kind": kind }, tableFigure(`the figures of each ${kind}`, [
    [{ text: kind, value: kind, attributes: { class: "label" } }, ...figures.map(figure => ({ text: inWords(figure), value: figure, attributes: { "data-figure": figure } }))],
    ...records.map(record => [record.name || "unnamed", ...figures.map(figure => cell(record, record.figures.indexOf(figure)))]),
  ]));
}

function figuresSection() {
  return report.records.length > 0 && [
    live(el("p.note"), "clock", () => `From ${between(report.from, report.to)}.${report.seconds ? ` Times are in ${report.unit}.` : ""} Copy and CSV give each figure in full.`),
    [...grouped(report.records, record => record.kind)].map(([kind, records]) => recordsTable(kind, records)),
    report.omitted > 0 && note(`${number(report.omitted)} rows are left out. The JSON and CSV reports have them all.`),
  ];
}
