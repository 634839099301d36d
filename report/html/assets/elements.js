// The page's data, and the elements and number formats that every section uses.
// A model's text enters the document only as text nodes and attribute values.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const { report, run, study } = data;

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

function select(label, options, changed) {
  return el("select", { "aria-label": label, change: event => changed(event.target.selectedIndex) },
    options.map(option => el("option", {}, option)));
}

const darkness = matchMedia("(prefers-color-scheme: dark)");
const colour = name => getComputedStyle(document.documentElement).getPropertyValue("--" + name).trim();

const tip = document.body.appendChild(el("div.tip", { hidden: "" }));
addEventListener("scroll", () => showTip(""), { passive: true });

function showTip(text, x, y) {
  tip.hidden = !text;
  if (!text) return;
  tip.textContent = text;
  tip.style.left = Math.max(4, Math.min(x + 14, innerWidth - tip.offsetWidth - 20)) + "px";
  tip.style.top = Math.max(4, y - tip.offsetHeight - 10) + "px";
}

const formats = new Map();

function number(x, digits = 4, notation = "standard") {
  if (x == null || Number.isNaN(x)) return "-";
  if (x !== 0 && (Math.abs(x) >= 1e15 || Math.abs(x) < 1e-5)) notation = "scientific";
  else if (notation === "standard") digits = Math.max(digits, Math.floor(Math.log10(Math.abs(x))) + 1);
  const id = digits + notation;
  if (!formats.has(id)) formats.set(id, new Intl.NumberFormat("en", { maximumSignificantDigits: digits, notation }));
  return formats.get(id).format(x + 0);
}

const tickLabel = x => number(x, 9, Math.abs(x) >= 1e5 ? "compact" : "standard");
const counted = (n, one, many = one + "s") => `${number(n)} ${n === 1 ? one : many}`;
const duration = t => counted(t, report.unit.replace(/s\b/, ""), report.unit);
const inWords = name => name.replaceAll("_", " ");
const clamp = (x, low, high) => Math.max(low, Math.min(high, x));
const largest = xs => xs.reduce((a, b) => Math.max(a, b ?? a), -Infinity);
const smallest = xs => xs.reduce((a, b) => Math.min(a, b ?? a), Infinity);
const shorten = (text, n) => [...text].length > n ? [...text].slice(0, n - 1).join("") + "…" : text;

// ticks returns at most about `count` round numbers from low to high.
function ticks(low, high, count) {
  if (!(high > low)) return [low];
  const rough = (high - low) / count, power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find(m => m * power >= rough), first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

// lastAtMost returns the index of the last of the rising xs that is at most x, or -1.
function lastAtMost(xs, x) {
  let low = 0, high = xs.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (xs[middle] <= x) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

const stationsById = new Map(run?.stations.map(station => [station.id, station]));
const stationOf = record => stationsById.get(record.id);
// Figures are found by their roles, which roles.go lists. Their names are only for showing.
const valueOf = (record, role) => record?.values[record.roles.indexOf(role)] ?? null;
const textOf = (record, role) => record.texts[record.roles.indexOf(role)];
const seriesOf = (station, role) => station.series.find(series => series.role === role);
