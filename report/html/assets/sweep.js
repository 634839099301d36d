// A sweep: curves along one parameter, one for each setting of the others, and the same as a heat map.
"use strict";

const curveStyles = [["blue"], ["orange", [8, 4]], ["green", [2, 3]], ["pink", [10, 3, 2, 3]], ["red", [4, 4]], ["sky", [14, 4]], ["ink", [1, 4]], ["soft"]];
const curvesAtFirst = 4, mostCurves = 60;
const settingsOf = name => distinct(study.scenarios.map(scenario => scenario.settings?.[name]));
const isNumeric = name => settingsOf(name).every(value => value?.trim() && Number.isFinite(+value));
const varied = distinct(study?.scenarios.flatMap(scenario => Object.keys(scenario.settings ?? {}))).filter(name => settingsOf(name).length > 1);

// sweepAlong returns the parameter's values, and the curves with the scenario at each value.
function sweepAlong(along) {
  const numeric = isNumeric(along), values = numeric ? settingsOf(along).sort((a, b) => a - b) : settingsOf(along);
  const others = varied.filter(name => name !== along), settings = i => study.scenarios[i].settings ?? {};
  const curves = [...grouped(study.scenarios.keys(), i => others.map(name => `${name}=${settings(i)[name] ?? "default"}`).join(" "))]
    .map(([label, scenarios]) => ({ label, scenarios, at: values.map(value => scenarios.find(s => settings(s)[along] === value)) }));
  const rank = curve => study.ranking?.findIndex(scenario => curve.scenarios.includes(scenario)) ?? 0;
  const ranked = curves.toSorted((a, b) => rank(a) - rank(b));
  ranked.forEach((curve, i) => Object.assign(curve, { style: curveStyles[i % curveStyles.length], shown: i < curvesAtFirst || curves.length <= 6, offered: i < mostCurves }));
  return { along, numeric, curves, labels: values.map(value => value ?? "default"), xs: values.map((value, i) => numeric ? +value : i) };
}

// sweeps are those along which most scenarios have a neighbour, the longest first. A search's finalists are no grid.
const sweeps = (study?.search ? [] : varied).map(sweepAlong)
  .filter(({ curves, numeric, xs }) => curves.length <= study.scenarios.length / 2 && distinct(xs).length === xs.length && (numeric || curves.length > 1) &&
    curves.every(curve => curve.scenarios.every(s => curve.at.includes(s))))
  .sort((a, b) => b.numeric - a.numeric || b.xs.length - a.xs.length);

// curveKey is a legend whose entries hide and show their curves, in every measure's chart.
function curveKey(curves) {
  return el("div.key", { role: "group", "aria-label": "Curves to show" }, curves.filter(curve => curve.offered).map(curve => {
    const box = el("input", { type: "checkbox", change() {
      curve.shown = box.checked;
      announce("curves");
    } });
    const [hue, dash] = curve.style, label = el("label", {}, box,
      svg("svg", { width: 22, height: 8 }, svg("line", { x2: 22, y1: 4, y2: 4, stroke: `var(--${hue})`, "stroke-width": 2, "stroke-dasharray": dash })), curve.label);
    const update = () => label.classList.toggle("off", !(box.checked = curve.shown));
    on("curves", update);
    update();
    return label;
  }));
}

const gridOf = (sweep, cell) => [[{ text: sweep.along + " →", value: sweep.along }, ...sweep.labels], ...sweep.curves.map(curve => [curve.label || "mean", ...curve.at.map(s => s == null ? "" : cell(s))])];

function curvesFigure(measure, sweep) {
  const { along, xs, curves, numeric, labels } = sweep, estimates = intervalsOf(measure.estimates), shown = () => curves.filter(curve => curve.shown);
  const edges = [xs[0] - (xs[1] - xs[0]) / 2, ...xs.slice(1).map((x, i) => (xs[i] + x) / 2), xs.at(-1) + (xs.at(-1) - xs.at(-2)) / 2];
  const describe = i => shown().flatMap(({ at }) => at[i] == null ? [] : `${scenarioName(at[i])}: ${estimates[at[i]].text}`).join("\n");
  // Curves are set a little apart, so that their intervals do not hide each other.
  const draw = chart => annotate(chart, (ctx, { x, y }) => shown().forEach(({ at, style: [hue, dash] }, c, all) => {
    const shift = Math.min(4, 16 / all.length) * (c - (all.length - 1) / 2);
    const points = at.flatMap((s, i) => estimates[s]?.range[1] == null ? [] : { s, x: x(xs[i]) + shift, range: estimates[s].range });
    Object.assign(ctx, { strokeStyle: colour(hue), fillStyle: colour(hue), lineWidth: 1.5 });
    ctx.setLineDash(dash ?? []);
    strokeThrough(ctx, points.map(point => [point.x, y(point.range[1])]));
    ctx.setLineDash([]);
    for (const { s, x, range: [low, mean, high] } of points) {
      if (low != null) strokeThrough(ctx, [[x, y(low)], [x, y(high)]]);
      dot(ctx, x, y(mean), xs.length < 40 ? 3 : 1.5);
      if (s === leader) Object.assign(ctx, { font: "16px system-ui", textAlign: "center", textBaseline: "bottom" }).fillText("★", x, y(high ?? mean));
    }
  }));
  const make = width => {
    const ends = shown().flatMap(curve => curve.scenarios.flatMap(s => estimates[s].range)), some = xs.filter(i => i % Math.ceil(70 * xs.length / width) === 0);
    const marks = !numeric ? { splits: () => some, values: () => some.map(i => shorten(labels[i], 12)) } : xs.every(Number.isInteger) ? { incrs: wholeSteps, space: 40 } : {};
    return {
      table: [xs, xs.map(() => 0)],
      options: {
        scales: { x: { time: false, range: () => [edges[0], edges.at(-1)] }, y: { range: () => snugRange(ends) } },
        axes: [xAxis(along, marks), yAxis(measure.unit || shorten(measure.label, 24))], series: [{}, undrawn], hooks: { draw: [draw] },
      },
    };
  };
  const name = `${measure.label} against ${along}`;
  return chartFigure("figure.sweep", name, () => gridOf(sweep, s => ({ text: estimates[s].text, value: estimates[s].range[1] })),
    el("h4", {}, `Along ${along}`), plot(name, "curves", make, bandReader(() => edges, describe)), curves.length > 1 && [curveKey(curves),
      live(el("p.note"), "curves", () => shown().length < curves.length && `${shown().length} of ${number(curves.length)} curves are shown. The heat map has them all.`)]);
}

// heatMap shades by rank, since one hopeless scenario would leave all the others alike.
function heatMap(measure, sweep) {
  const estimates = intervalsOf(measure.estimates), means = distinct(estimates.flatMap(({ range }) => range[1] ?? [])).sort((a, b) => a - b);
  const cell = s => {
    const { range: [, mean], text } = estimates[s], marks = [standing(s) && "chosen", s === leader && "leader", missesLimit(s) && "misses"].filter(Boolean);
    const heat = mean == null ? 0 : 55 * means.indexOf(mean) / Math.max(1, means.length - 1);
    return {
      value: mean, text: standing(s).slice(0, 1) + number(mean) + (study.scenarios[s].unstable ? "↑" : ""),
      attributes: { title: `${scenarioName(s)}: ${text}`, class: marks.join(" "), style: `--heat: ${heat}%` },
    };
  };
  const rows = gridOf(sweep, cell), name = `${measure.label}, heat map`;
  const figure = el("figure.heat", {}, el("h4", {}, `Heat map${measure.unit ? ` (${measure.unit})` : ""}`), foldingTable(name, rows),
    note(["A stronger blue is higher.", leader >= 0 && `${standing(leader)[0]} marks the best${study.scenarios.filter(s => s.chosen).length > 1 ? ", and those that tie with it" : ""}.`, study.scenarios.some(s => s.unstable) && "↑ is unstable.",
      study.limits.length > 0 && "What is struck out is not shown to be within limits."].filter(Boolean).join(" ")),
    el("div.tools", {}, tableTools(name, () => rows), imageTool(name, () => figure)));
  drawing(figure, "", () => {
    const best = figure.querySelector(".leader"), box = figure.querySelector(".scroll");
    if (best) box.scrollTo(best.offsetLeft - box.clientWidth / 2, best.offsetTop - box.clientHeight / 2);
  });
  return figure;
}
