// A model's source with the counts of its blocks, and what the model printed.
"use strict";

function listingCard(file) {
  const blocks = grouped(file.blocks ?? [], block => block.line);
  const total = (line, count) => blocks.get(line)?.reduce((sum, block) => sum + block[count], 0);
  const lines = file.text.trimEnd().split(/\r\n|\r|\n/).map((text, i) => [total(i + 1, "entries"), total(i + 1, "current"), i + 1, text]);
  const head = ["entries", "now", "line", "text"], most = Math.max(1, largest(lines.map(([entries]) => entries)));
  const rows = lines.map(([entries, current, line, text]) => el("tr", {},
    el("td.number.entries", { style: entries && `--share: ${100 * entries / most}%` }, entries != null && number(entries)),
    el("td.number", { class: current > 0 ? "held" : null }, current > 0 && number(current)),
    el("td.number.soft", {}, String(line)), el("td.text", { class: entries == null ? "soft" : null }, text)));
  return el("div.card", {}, el("h3", {}, file.name),
    scrollBox(file.name, el("table.source", {}, el("thead", {}, el("tr", {}, head.map(name => el("th", { class: name }, name)))), el("tbody", {}, rows))),
    el("div.tools", {}, tableTools(file.name, () => [head, ...lines])));
}

const sourceSection = () => data.source?.length > 0 && data.source.map(listingCard);
const outputSection = () => data.output && el("div.card", {}, scrollBox("What the program printed", el("pre.output", {}, data.output)));
