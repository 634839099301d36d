// The page's data, and the elements that every section uses.
// A model's text enters the document only as text nodes and attribute values.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const { report, run, study } = data;
for (const record of report?.records ?? []) Object.assign(record, report.forms[record.form]);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value != null) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

// el("p.note", {title: "…"}, "text", child). Children that are falsy are left out.
function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = fill(document.createElement(tag), attributes, children);
  node.classList.add(...classes);
  return node;
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const note = text => text && el("p.note", {}, text);
const fact = (name, value) => el("span", {}, name + " ", el("b", {}, value));
const meter = (share, hue) => el("div.meter", { style: `--colour: var(--${hue})` }, el("i", { style: `width: ${100 * share}%` }));

// key([["waiting", "orange"], ["capacity", "soft", "dashed"]]) is a chart's legend.
function key(entries) {
  return el("div.key", {}, entries.map(([label, hue, style]) =>
    el("span", {}, el("i", { class: style, style: `--colour: var(--${hue})` }), label)));
}

function select(label, options, changed, chosen = 0) {
  return el("select", { "aria-label": label, change: event => changed(event.target.selectedIndex) },
    options.map((option, i) => el("option", { selected: i === chosen ? "" : null }, option)));
}

const button = (text, label, click, id) => el("button", { id, "aria-label": label, title: label, click }, text);

// unbroken keeps a line from breaking at the hyphens of a flag.
const unbroken = text => text.split(/(\s+)/).map(word => word.trim() ? el("span.word", {}, word) : word);
const commandLine = text => text && el("pre.command", {}, unbroken(text));

const root = document.documentElement;
const colour = name => getComputedStyle(root).getPropertyValue("--" + name).trim();

// The parts of the page keep in step through topics: "now" for the playback's time, "zoom",
// "clock" for how times are written, "theme", "curves", and "paper" just before printing.
const topics = new EventTarget();
const announce = topic => topics.dispatchEvent(new Event(topic));
const on = (names, listener) => names.split(" ").forEach(name => topics.addEventListener(name, listener));

// live fills a node with what content returns, now and after each of the topics.
function live(node, names, content) {
  const update = () => {
    node.replaceChildren();
    fill(node, {}, [content()]);
  };
  on(names, update);
  update();
  return node;
}

// batches shows items a few at a time, and all of them on paper. show(items) starts afresh.
function batches(list, size, cardOf) {
  let items = [];
  const more = el("button.more", { click: () => extend(2 * size) });
  function extend(count) {
    list.append(...items.slice(list.children.length, list.children.length + count).map(cardOf));
    more.hidden = list.children.length === items.length;
    more.textContent = `Show more (${number(items.length - list.children.length)} left)`;
  }
  on("paper", () => extend(Infinity));
  return {
    nodes: [list, more],
    show(all, count = size) {
      items = all;
      list.replaceChildren();
      extend(count);
    },
  };
}

const stationsById = new Map(run?.stations.map(station => [station.id, station]));
const stationOf = record => stationsById.get(record.id);
// Figures are found by their roles, which roles.go lists. Their names are only for showing.
const valueOf = (record, role) => record?.values[record.roles.indexOf(role)] ?? null;
const textOf = (record, role) => record.texts[record.roles.indexOf(role)];
const seriesOf = (station, role) => station.series.find(series => series.role === role);
