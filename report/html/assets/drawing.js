// Drawings are made when they come into view, and again when their width, the theme or their
// topics change. For paper and for images they are made whole, with nothing left to scroll to.
"use strict";

const drawings = new Map();
const isNear = box => drawings.get(box)?.near;
const isWhole = box => box.closest(".whole") != null;

function redraw(box) {
  const entry = drawings.get(box);
  Object.assign(entry, { stale: !box.clientWidth, width: box.clientWidth });
  if (box.clientWidth) entry.draw(box.clientWidth);
}

function outdate(test) {
  for (const [box, entry] of drawings) {
    entry.stale ||= test(entry, box);
    if (entry.stale && (entry.near || entry.follows.includes("layout"))) redraw(box);
  }
}

const whenNear = new IntersectionObserver(entries => {
  for (const { target, isIntersecting } of entries) if (drawings.has(target)) drawings.get(target).near = isIntersecting;
  outdate(() => false);
  if (run) announce("now");
}, { rootMargin: "300px" });

const whenResized = new ResizeObserver(() => requestAnimationFrame(() => outdate((entry, box) => entry.width !== box.clientWidth)));

// drawing has draw(width) called whenever the box needs it, and returns the box. One whose
// height is not known beforehand follows "layout": it is drawn at once, so that the page does not jump.
function drawing(box, follows, draw) {
  drawings.set(box, { draw, follows: ["theme", ...follows.split(" ")], stale: true });
  whenNear.observe(box);
  whenResized.observe(box);
  return box;
}

// discard forgets the drawings in a node that is about to be replaced.
function discard(node) {
  for (const box of drawings.keys()) {
    if (!node.contains(box)) continue;
    drawings.delete(box);
    whenNear.unobserve(box);
    whenResized.unobserve(box);
  }
}

function setWhole(node, whole) {
  node.classList.toggle("whole", whole);
  for (const box of drawings.keys()) if (node.contains(box)) drawings.get(box).stale = true;
  if (whole) [...drawings.keys()].filter(box => node.contains(box)).forEach(redraw);
  else outdate(() => false);
}

on("theme zoom clock curves", event => outdate(entry => entry.follows.includes(event.type)));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => announce("theme"));

// A canvas cannot follow the printer's layout, so the page takes the paper's width and colours first.
addEventListener("beforeprint", () => {
  root.classList.add("paper");
  announce("paper");
  setWhole(root, true);
});
addEventListener("afterprint", () => {
  root.classList.remove("paper");
  setWhole(root, false);
});

// sized readies a canvas for drawing in CSS pixels.
function sized(canvas, width, height) {
  const ratio = Math.max(devicePixelRatio, root.classList.contains("paper") ? 2 : 1), ctx = canvas.getContext("2d");
  Object.assign(canvas, { width: width * ratio, height: height * ratio, style: `width: ${width}px; height: ${height}px` });
  ctx.scale(ratio, ratio);
  return Object.assign(ctx, { font: "11px system-ui, sans-serif", textBaseline: "middle" });
}
