// The chart of one series over time.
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
  if (!(report.from > periodInView().from)) return;
  annotate(chart, (ctx, { x, top, height }) => {
    const left = x(periodInView().from);
    ctx.fillStyle = colour("arrow") + "38";
    ctx.fillRect(left, top, x(Math.min(report.from, periodInView().to)) - left, height);
    ctx.fillStyle = colour("soft");
    ctx.fillText("warm-up", left, top - 12);
  });
}

function timeAxis(width) {
  const { from, to } = periodInView(), marks = timeTicks(from, to, width - 70);
  return xAxis(clock.axis, { space: 1e-9, splits: () => marks.map(mark => mark.t), values: () => marks.map(mark => mark.label), filter: (_, splits) => splits });
}

function timeFigure(station, series, capacity) {
  const name = roleLabel(station, series.role), hue = hues[series.role], lasts = series.role !== "observed";
  const unit = { busy: capacity ? "units in use" : name, waiting: `number ${name === "jobs" ? "of jobs" : name}` }[series.role] ?? (station.label ? name : shorten(station.name, 24));
  const limitName = capacity && smallest(capacity.mean) < largest(capacity.mean) ? "capacity, mean" : "capacity";
  const title = `${station.name}, ${unit} over time`, cut = width => stepsInView([series, capacity || series], width);
  let drawn;

  // facts returns a step's figures, each with its name.
  function facts({ exact, steps: [own, limits] }, i) {
    const { mean, low, high } = own[i];
    return [exact ? [name, mean] : ["mean", mean], !exact && series.low && ["lowest", low], !exact && ["peak", high], capacity && [exact ? "capacity" : limitName, limits[i].mean]].filter(Boolean);
  }
  const describe = i => [between(drawn.edges[i], drawn.edges[i + 1]), ...drawn.steps[0][i].mean == null ? ["no values"] :
    facts(drawn, i).map(([label, value]) => `${label} ${number(value, label.includes("mean") ? 4 : 12)}`)].join("\n");
  function rows() {
    const now = cut(box.clientWidth), time = t => ({ text: instant(t), value: t });
    return [[`from (${report.unit})`, "to", ...facts(now, 0).map(([label]) => label)].map((value, c) => ({ value, text: c ? value : "from" })),
      ...now.steps[0].map((_, i) => [time(now.edges[i]), time(now.edges[i + 1]), ...facts(now, i).map(([, value]) => value)])];
  }

  const make = width => {
    const { edges, steps: [own, limits] } = drawn = cut(width), { from, to } = periodInView();
    const ink = colour(hue), paths = lasts ? uPlot.paths.stepped({ align: 1 }) : undefined;
    const line = more => ({ paths, points: { show: false }, spanGaps: !lasts, ...more });
    const whole = series.high.every(high => Number.isInteger(high ?? 0));
    // A step needs a point to end on. Observations are drawn in the middle of theirs.
    const column = (all, of) => [...all, ...lasts ? all.slice(-1) : []].map(step => step[of]);
    const times = lasts ? edges : own.map((_, i) => (edges[i] + edges[i + 1]) / 2);
    return {
      table: [times, column(own, "high"), column(own, "low"), column(own, "mean"), column(limits, "mean")],
      options: {
        scales: { x: { time: false, range: () => [from, to] }, y: { range: (_, min, max) => valueRange(min, max) } },
        axes: [timeAxis(width), yAxis(unit, whole ? { incrs: wholeSteps } : {})],
        series: [{}, line({ stroke: "transparent" }), line({ stroke: "transparent" }),
          line({ stroke: ink, width: 1.5, points: { show: !lasts, size: 3, fill: ink } }),
          line({ show: !!capacity, stroke: colour("ink"), dash: [5, 4], width: 1 })],
        bands: [{ series: [1, 2], fill: ink + "30" }],
        hooks: { drawClear: [shadeWarmup] },
      },
    };
  };
  const box = plot(`${title}. It reaches ${number(largest(series.high))}.`, "zoom clock", make, bandReader(() => drawn.edges, describe));
  return chartFigure("figure", title, rows, key([[`${name}, mean`, hue], [series.low ? "range" : "peak", hue, "pale"], ...capacity ? [[limitName, "ink", "dashed"]] : []]), box);
}
