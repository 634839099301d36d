// Charts with axes, which uPlot draws.
"use strict";

const plots = new Map(); // uPlot's chart, by its box

// plot returns the box of a chart. make(width) gives uPlot's options and table. read(chart, area)
// gives the reader that explorable takes, for the area inside the axes.
function plot(label, follows, make, read) {
  const box = el("div.plot"), holder = el("div"), overTime = follows.includes("zoom");
  const area = () => Object.fromEntries(Object.entries(plots.get(box).bbox).map(([side, pixels]) => [side, pixels / uPlot.pxRatio]));
  const reader = () => plots.has(box) ? read(plots.get(box), area()) : null;
  const frame = () => plots.has(box) ? { ...area(), ...periodInView() } : null;
  const [mark, placeMark] = overTime ? timeMark(frame) : [];
  drawing(fill(box, {}, [holder, mark]), follows, width => {
    const { options, table } = make(width);
    plots.get(box)?.destroy();
    const chart = new uPlot({ width, height: box.clientHeight, legend: { show: false }, cursor: { show: false }, select: { show: false }, padding: [14, 26, 0, 0], ...options }, table, holder);
    chart.batch(() => {}); // which draws it at once, as printing needs
    plots.set(box, chart);
    placeMark?.();
  });
  return explorable(box, label, {
    at: (x, y) => reader()?.at(x, y), step: (...move) => reader()?.step(...move), spot: item => reader().spot(item), frame: overTime ? frame : null,
  });
}

// bandReader reads a chart whose items lie side by side, between the given edges.
const bandReader = (edges, describe) => (chart, { left, top, width, height }) => {
  const x = value => left + clamp(chart.valToPos(value, "x"), 0, width), count = edges().length - 1;
  return {
    at: across => across >= left && across <= left + width ? clamp(lastAtMost(edges(), chart.posToVal(across - left, "x")), 0, count - 1) : null,
    step: stepAmong(() => count),
    spot: i => ({ text: describe(i), time: edges()[i], x: x(edges()[i]), y: top, width: x(edges()[i + 1]) - x(edges()[i]), height }),
  };
};

const wholeSteps = Array.from({ length: 16 }, (_, i) => [1, 2, 5].map(m => m * 10 ** i)).flat();

function axis(label, more = {}) {
  return {
    label, labelSize: 18, labelFont: "12px system-ui, sans-serif", font: "11px system-ui, sans-serif",
    stroke: colour("soft"), grid: { stroke: colour("grid"), width: 1 }, ticks: { show: false },
    values: (_, splits) => splits.map(tickLabel), ...more,
  };
}

const xAxis = (label, more) => axis(label, { size: 22, space: 64, ...more });
const yAxis = (label, more) => axis(label, { size: (_, labels) => 12 + 7 * largest([3, ...(labels ?? []).map(text => text.length)]), ...more });
const undrawn = { paths: () => null, points: { show: false } }; // a series that a hook draws

// valueRange starts at 0, unless that would hide the variation.
function valueRange(min, max) {
  if (!Number.isFinite(min)) return [0, 1];
  const low = min >= 0 && (min < 0.7 * max || min === max) ? 0 : min - 0.05 * (max - min);
  const high = max > low ? max + 0.08 * (max - low) : low + Math.max(1, Math.abs(low));
  return [low, high];
}

// snugRange is for comparing values with each other, and not with 0.
function snugRange(values) {
  const low = smallest(values), high = largest(values), margin = (high - low) / 12 || Math.abs(high) / 10 || 1;
  return Number.isFinite(margin) ? [low - margin, high + margin] : [0, 1];
}

// annotate calls draw(context, {x, y, top, height}) in CSS pixels, clipped to the plotting area.
function annotate(chart, draw) {
  const { ctx, bbox } = chart, ratio = uPlot.pxRatio, along = scale => value => chart.valToPos(value, scale, true) / ratio;
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left, 0, bbox.width + 14 * ratio, bbox.top + bbox.height);
  ctx.clip();
  ctx.scale(ratio, ratio);
  ctx.setLineDash([]);
  Object.assign(ctx, { font: "11px system-ui, sans-serif", textAlign: "left", textBaseline: "top", lineWidth: 1 });
  draw(ctx, { x: along("x"), y: along("y"), top: bbox.top / ratio, height: bbox.height / ratio });
  ctx.restore();
}

function strokeThrough(ctx, points) {
  ctx.beginPath();
  for (const point of points) ctx.lineTo(...point);
  ctx.stroke();
}

function dot(ctx, x, y, radius) {
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, 2 * Math.PI);
  ctx.fill();
}
