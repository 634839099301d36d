// Number formats, and small searches in lists of numbers.
"use strict";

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

const distinct = xs => [...new Set(xs)];
const share = (part, whole) => number(100 * part / whole, 3) + "%";

// grouped returns a Map from each key to the items that have it.
function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const id = keyOf(item);
    if (groups.has(id)) groups.get(id).push(item);
    else groups.set(id, [item]);
  }
  return groups;
}

// shortenInside keeps both ends of a name, where a number often tells it from others.
function shortenInside(text, n) {
  const letters = [...text], tail = Math.ceil(n / 2);
  return letters.length > n ? letters.slice(0, n - tail - 1).join("") + "…" + letters.slice(-tail).join("") : text;
}
