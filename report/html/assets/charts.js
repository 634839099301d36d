// A card for each resource, queue and statistic: its course over time, and its histogram.
"use strict";

const hues = { busy: "blue", waiting: "orange", level: "green", observed: "green", capacity: "soft" };

function roleLabel({ label, serves }, role) {
  if (role === "busy") return label ?? "in use";
  if (role === "level") return label ?? "level";
  if (role === "waiting" && serves) return "jobs";
  return role === "observed" ? "value" : role;
}

// drawnCapacity returns the limit on a series, which only a station's first has.
// One far above all use would flatten the chart.
function drawnCapacity(station, series) {
  if (series !== station.series[0]) return undefined;
  const fixed = station.capacity && { mean: series.mean.map(() => station.capacity), times: [0], values: [station.capacity] };
  const capacity = seriesOf(station, "capacity") ?? fixed;
  return capacity && largest(capacity.mean) <= 20 * Math.max(1, largest(series.high)) ? capacity : undefined;
}

function shadeWarmup(chart) {
  if (!(report.from > 0)) return;
  annotate(chart, (ctx, x, top, height) => {
    ctx.fillStyle = colour("arrow") + "38";
    ctx.fillRect(x(0), top, x(report.from) - x(0), height);
    ctx.fillStyle = colour("soft");
    ctx.fillText("warm-up", x(0), top - 12);
  });
}

// steps joins a series' buckets in groups of `size`, and keeps their extremes.
function steps(series, size) {
  const joined = [];
  for (let first = 0; first < series.mean.length; first += size) {
    const part = values => values.slice(first, first + size);
    let sum = 0, weights = 0;
    part(series.mean).forEach((mean, i) => {
      const weight = mean == null ? 0 : series.counts?.[first + i] ?? Math.min(1, report.to / run.width - first - i);
      [sum, weights] = [sum + weight * mean, weights + weight];
    });
    const step = { from: first * run.width, to: Math.min((first + size) * run.width, report.to), mean: null, low: null, high: null };
    if (weights > 0) Object.assign(step, { mean: sum / weights, low: series.low ? smallest(part(series.low)) : 0, high: largest(part(series.high ?? [])) });
    joined.push(step);
  }
  return joined;
}

function timeFigure(station, series, capacity) {
  const name = roleLabel(station, series.role), hue = hues[series.role], lasts = series.role !== "observed";
  const unit = { busy: capacity ? "units in use" : name, waiting: `number ${name === "jobs" ? "of jobs" : name}` }[series.role] ?? (station.label ? name : shorten(station.name, 24));
  const limitName = capacity && smallest(capacity.mean) < largest(capacity.mean) ? "capacity, mean" : "capacity";
  let size, drawn, limits;
  const describe = i => drawn[i]?.mean != null && [
    `${number(drawn[i].from, 6)} to ${number(drawn[i].to, 6)} ${report.unit}`, `mean ${number(drawn[i].mean)}`,
    series.low && `lowest ${number(drawn[i].low, 7)}`, `peak ${number(drawn[i].high, 7)}`, capacity && `${limitName} ${number(limits[i].mean)}`,
  ].filter(Boolean).join("\n");

  // A step is at least 4 pixels wide, so zooming in shows more of them.
  const sizeFor = (period, width) => 2 ** Math.max(0, Math.ceil(Math.log2(4 * period / run.width / Math.max(100, width - 60))));
  function table() {
    [drawn, limits] = [steps(series, size), steps(capacity || series, size)];
    const column = (all, of) => [...all.map(step => step[of]), lasts ? all.at(-1)[of] : null]; // a step needs a point to end on
    return [[...drawn.map(step => step.from), report.to], column(drawn, "high"), column(drawn, "low"), column(drawn, "mean"), column(limits, "mean")];
  }
  function zoomed(chart, scale) {
    const { min, max } = chart.scales.x, wanted = sizeFor(max - min, chart.width);
    if (scale !== "x" || wanted === size) return;
    size = wanted;
    queueMicrotask(() => chart.batch(() => {
      chart.setData(table(), false);
      chart.setScale("x", { min, max });
    }));
  }

  const make = width => {
    const ink = colour(hue), paths = lasts ? uPlot.paths.stepped({ align: 1 }) : undefined;
    const line = more => ({ paths, points: { show: false }, spanGaps: !lasts, ...more });
    const whole = series.high.every(high => Number.isInteger(high ?? 0));
    size = sizeFor(report.to, width);
    return {
      table: table(),
      options: {
        scales: { x: { time: false }, y: { range: (_, min, max) => valueRange(min, max) } },
        axes: [xAxis(report.unit === "time units" ? "model time" : `time (${report.unit})`), yAxis(unit, whole ? { incrs: wholeSteps } : {})],
        series: [{}, line({ stroke: "transparent" }), line({ stroke: "transparent" }),
          line({ stroke: ink, width: 1.5, points: { show: !lasts, size: 3, fill: ink } }),
          line({ show: !!capacity, stroke: colour("ink"), dash: [5, 4], width: 1 })],
        bands: [{ series: [1, 2], fill: ink + "30" }],
        cursor: { y: false, points: { show: false } },
        hooks: { drawClear: [shadeWarmup], setCursor: [tipHook(describe)], setScale: [zoomed] },
      },
    };
  };
  return el("figure", {}, key([[`${name}, mean`, hue], [series.low ? "range" : "peak", hue, "pale"], ...capacity ? [[limitName, "ink", "dashed"]] : []]),
    plot(`${station.name}: ${unit} over time`, make));
}

// valueRange starts at 0, unless that would hide the variation.
function valueRange(min, max) {
  if (min == null) return [0, 1];
  const low = min >= 0 && (min < 0.7 * max || min === max) ? 0 : min - 0.05 * (max - min);
  const high = max > low ? max + 0.08 * (max - low) : low + Math.max(1, Math.abs(low));
  return [low, high];
}

function markQuantiles(chart, quantiles) {
  annotate(chart, (ctx, x, top, height) => {
    let free = -Infinity;
    ctx.strokeStyle = ctx.fillStyle = colour("ink");
    ctx.setLineDash([3, 3]);
    for (const { name, value } of quantiles) {
      const width = ctx.measureText(name).width, left = Math.max(x(value) - width / 2, chart.bbox.left / uPlot.pxRatio);
      if (name === "max" || left < free || value > chart.scales.x.max || value < chart.scales.x.min) continue;
      ctx.beginPath();
      ctx.moveTo(x(value), top);
      ctx.lineTo(x(value), top + height);
      ctx.stroke();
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
  const drawBars = chart => annotate(chart, (ctx, x, top, height) => {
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
      series: [{}, { paths: () => null, points: { show: false } }], // uPlot's own bars are all of one width
      cursor: { y: false, points: { show: false }, drag: { x: false } },
      hooks: {
        draw: [drawBars, chart => markQuantiles(chart, quantiles ?? [])],
        setCursor: [tipHook(i => `${range(i)}\n${byTime ? "" : number(counts[i]) + ", or "}${number(100 * counts[i] / total, 3)}%`)],
      },
    },
  });
  return el("figure.histogram", {}, el("div.facts.quantiles", {}, quantiles?.map(q => fact(q.name, q.text))),
    plot(`${name}: histogram of ${label}`, make), zeros > 0 && note(`Not drawn: ${number(zeros)} (${number(100 * zeros / total, 3)}%) did not wait.`));
}

const leadingRoles = ["utilization", "served", "meanWait", "meanStay", "meanWaiting", "mostWaiting", "meanStock", "meanBusy", "meanPresent"];

// cardFigures returns the indexes of the figures that a card shows above its charts.
function cardFigures(record, histogram) {
  const all = record.figures.map((_, i) => i).filter(i => record.values[i] != null);
  if (record.subject === "statistic") return all.filter(i => !histogram?.quantiles?.some(q => q.name === record.figures[i]));
  const having = role => all.filter(i => record.roles[i] === role);
  return [...record.subject === "entities" ? having("total") : [], ...leadingRoles.flatMap(having), ...having("mishap").filter(i => record.values[i] > 0)];
}

function stationCard(record, station) {
  const figures = [], hasValues = series => series.mean.some(x => x != null);
  const waits = seriesOf(station, "waiting"), nobodyWaited = waits && largest(waits.high) <= 0;
  for (const series of station.series.filter(hasValues)) {
    if (series.role !== "capacity" && !(series === waits && nobodyWaited)) {
      figures.push(timeFigure(station, series, drawnCapacity(station, series)));
    }
  }
  const histogram = record.bins ?? station.histogram, stays = record.roles.includes("meanStay");
  if (histogram) {
    const [label, hue] = stays ? [`time from start to end (${report.unit})`, "blue"] : waits ? [`wait (${report.unit})`, "orange"] : [shorten(record.name, 24), "green"];
    figures.push(histogramFigure(record.name, histogram, label, hue));
  }
  const card = el("div.card.station", {}, el("h3", {}, el("bdi", {}, record.name), " ", el("span.label", {}, record.kind)),
    el("div.facts", {}, cardFigures(record, histogram).map(i => fact(inWords(record.figures[i]), record.texts[i])), nobodyWaited && el("span", {}, "no line ever formed")),
    el("div.columns", {}, figures));
  card.classList.toggle("half", figures.filter(Boolean).length < 2);
  return card;
}

// stationList shows a few cards at a time, so that hundreds of resources stay quick.
function stationList(id, shown) {
  const batch = 12;
  const all = report.records.filter(record => shown(record) && (stationOf(record) || record.bins));
  if (all.length === 0) return null;
  const many = all.length > batch, urgency = record => valueOf(record, "meanWaiting") + valueOf(record, "utilization");
  if (many) all.sort((a, b) => urgency(b) - urgency(a));

  const cards = new Map(), list = el("div.stations"), search = el("input", { type: "search", placeholder: "Find by name", "aria-label": "Find by name", input: () => show(batch) });
  const more = el("button", { click: () => show(list.children.length + 2 * batch) });
  function show(count) {
    const found = all.filter(record => record.name.toLowerCase().includes(search.value.toLowerCase()));
    list.replaceChildren(...found.slice(0, count).map(record => {
      if (!cards.has(record)) cards.set(record, stationCard(record, stationOf(record) ?? { series: [] }));
      return cards.get(record);
    }));
    more.hidden = found.length <= count;
    more.textContent = `Show more (${number(found.length - count)} left)`;
  }
  show(batch);
  return [many && el("div.controls", {}, search, note(`${number(all.length)} in all${id === "resources" ? ", the most crowded first" : ""}.`)), list, more];
}

function resourcesSection() {
  const list = stationList("resources", record => record.subject === "equipment");
  return list && [
    run.width > 0 && note(`Drag across a chart to zoom, down to steps of ${duration(run.width)}. Double-click to go back.`),
    run.skipped > 0 && note(`The model is too large to draw whole: ${number(run.skipped)} components have no charts.`), list];
}

// Entities that are all there throughout have nothing to chart.
const permanent = record => valueOf(record, "served") + valueOf(record, "mishap") === 0 &&
  Math.abs(valueOf(record, "meanPresent") - valueOf(record, "present")) < 1e-9;

const statisticsSection = () => stationList("statistics", record => record.subject === "statistic");
const entitiesSection = () => stationList("entities", record => record.subject === "entities" && !permanent(record));
