// A histogram, with its quantiles.
"use strict";

function markQuantiles(chart, quantiles) {
  annotate(chart, (ctx, { x, top, height }) => {
    let free = -Infinity;
    ctx.strokeStyle = ctx.fillStyle = colour("ink");
    ctx.setLineDash([3, 3]);
    for (const { name, value } of quantiles) {
      const width = ctx.measureText(name).width, left = Math.max(x(value) - width / 2, chart.bbox.left / uPlot.pxRatio);
      if (name === "max" || left < free || value > chart.scales.x.max || value < chart.scales.x.min) continue;
      strokeThrough(ctx, [[x(value), top], [x(value), top + height]]);
      ctx.fillText(name, left, top - 12);
      free = left + width + 6;
    }
  });
}

function histogramFigure(name, histogram, label, hue) {
  const { quantiles, zeros } = histogram, byTime = !!histogram.shares, counts = histogram.shares ?? histogram.counts;
  const limits = histogram.edges, total = counts.reduce((a, b) => a + b, zeros);
  if (counts.length === 0 || total === 0) return null;
  if (histogram.range) return el("figure.histogram", {}, el("h4", {}, label), el("p", {}, `${total > 1 ? `All ${number(total)} were` : "The only one was"} ${histogram.range}.`));
  // A bin with no limit on one side is drawn as wide as its neighbour.
  const edges = [...limits], n = counts.length;
  edges[0] ??= edges[1] - (n > 2 ? edges[2] - edges[1] : Math.abs(edges[1]) || 1);
  edges[n] ??= 2 * edges[n - 1] - edges[n - 2];
  const range = i => histogram.whole ? number(edges[i] + 0.5) : limits[i] == null ? `up to ${number(edges[1], 7)}` :
    limits[i + 1] == null ? `above ${number(edges[i], 7)}` : `${number(edges[i], 7)} to ${number(edges[i + 1], 7)}`;
  const drawBars = chart => annotate(chart, (ctx, { x, top, height }) => {
    ctx.fillStyle = colour(hue);
    counts.forEach((count, i) => {
      const tall = count && Math.max(1, height * count / chart.scales.y.max), wide = x(edges[i + 1]) - x(edges[i]);
      ctx.fillRect(x(edges[i]), top + height - tall, wide > 4 ? wide - 1 : wide, tall);
    });
  });
  const make = () => ({
    table: [counts.map((_, i) => edges[i] / 2 + edges[i + 1] / 2), counts],
    options: {
      scales: { x: { time: false, range: () => [edges[0], edges[n]] }, y: { range: [0, 1.08 * Math.max(1, largest(counts))] } },
      axes: [xAxis(label + (limits[n] == null ? " (the end bars are open)" : ""), histogram.whole ? { incrs: wholeSteps, space: 40 } : {}), byTime ? yAxis("% of the time") : yAxis("count", { incrs: wholeSteps })],
      series: [{}, undrawn], // uPlot's own bars are all of one width
      hooks: { draw: [drawBars, chart => markQuantiles(chart, quantiles ?? [])] },
    },
  });
  const title = `${name}, histogram of ${label}`, describe = i => `${range(i)}\n${byTime ? "" : number(counts[i]) + ", or "}${share(counts[i], total)}`;
  const rows = () => [[label, byTime ? "% of the time" : "count"], ...zeros > 0 ? [["0", zeros]] : [], ...counts.map((count, i) => [range(i), count])];
  return chartFigure("figure.histogram", title, rows, el("div.facts.quantiles", {}, quantiles?.map(q => fact(q.name, q.text))),
    plot(title, "", make, bandReader(() => edges, describe)), zeros > 0 && note(`Not drawn: ${number(zeros)} (${share(zeros, total)}) did not wait.`));
}
