// Every figure of the report, and a model's source with the counts of its blocks.
"use strict";

function figureTable(kind, rows) {
  const columns = [...new Set(rows.flatMap(record => record.figures))];
  return el("div.card", {}, el("div.figures.scroll", {}, el("table", { "data-kind": kind },
    el("thead", {}, el("tr", {}, el("th", {}, el("span.label", {}, kind)), columns.map(figure => el("th", { "data-figure": figure }, inWords(figure))))),
    el("tbody", {}, rows.map(record => el("tr", {}, el("th", {}, record.name || "unnamed"), columns.map(figure => record.figures.indexOf(figure)).map(i =>
      el("td.number", { title: record.values[i] }, record.texts[i]))))))));
}

function figuresSection() {
  if (report.records.length === 0) return null;
  const kinds = new Map();
  for (const record of report.records) {
    if (!kinds.has(record.kind)) kinds.set(record.kind, []);
    kinds.get(record.kind).push(record);
  }
  return [
    note(`From time ${number(report.from, 7)} to ${number(report.to, 7)}${report.unit === "time units" ? "" : ", in " + report.unit}. Point at a figure to see it in full.`),
    [...kinds].map(([kind, rows]) => figureTable(kind, rows)),
    report.omitted > 0 && note(`${number(report.omitted)} rows are left out. The JSON and CSV reports have them all.`),
  ];
}

function sourceSection() {
  return data.source?.length > 0 && data.source.map(file => {
    const blocks = new Map(file.blocks?.map(block => [block.line, block]));
    const most = Math.max(1, largest([...blocks.values()].map(block => block.entries)));
    const rows = file.text.trimEnd().split(/\r\n|\r|\n/).map((text, i) => {
      const block = blocks.get(i + 1);
      return el("tr", {}, el("td.number.entries", { style: block && `--share: ${100 * block.entries / most}%` }, block && number(block.entries)),
        el("td.number", { class: block?.current > 0 ? "held" : null }, block?.current > 0 && number(block.current)),
        el("td.number.soft", {}, String(i + 1)), el("td.text", { class: block ? null : "soft" }, text));
    });
    return el("div.card", {}, el("h3", {}, file.name), el("div.listing.scroll", {}, el("table.source", {},
      el("thead", {}, el("tr", {}, ["entries", "now", "line"].map(name => el("th.number", {}, name)), el("th"))), el("tbody", {}, rows))));
  });
}
