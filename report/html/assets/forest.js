// Intervals, one to a row on a common scale: means, differences, or means against a limit.
"use strict";

const scenarioName = i => study.scenarios[i].name || "the model";
const leader = study?.scenarios.findIndex(scenario => scenario.leads || scenario.chosen && !study.scenarios.some(other => other.leads)) ?? -1;
const missesLimit = i => study.limits.some(limit => !limit.meets[i]);

// intervalsOf turns the columns of the page's data into rows.
const intervalsOf = ({ scenarios, ranges, texts, counts, verdicts }) =>
  (scenarios ?? []).map((scenario, i) => ({ scenario, range: ranges.slice(3 * i, 3 * i + 3), text: texts[i], count: counts[i], verdict: verdicts[i] }));

function standing(i) {
  const { chosen, leads } = study.scenarios[i];
  return chosen && i === leader ? "★ best" : chosen ? "★ ties" : leads ? "☆ leads" : "";
}

// inOrder puts the best first in a list that is too long to be seen at once.
function inOrder(intervals) {
  if (!study.ranking || study.scenarios.length <= 12) return intervals;
  const rank = new Map(study.ranking.map((scenario, i) => [scenario, i]));
  return intervals.toSorted((a, b) => rank.get(a.scenario) - rank.get(b.scenario));
}

// forest draws a line at `mark`, if there is one. remark(interval) goes under its figure.
function forest(selector, name, title, given, { unit, mark, countsOf, remark, faint }) {
  const intervals = inOrder(given), ends = intervals.flatMap(interval => interval.range).concat(mark ?? []);
  const [low, high] = snugRange(ends), x = value => 100 * (value - low) / (high - low) + "%";
  const marks = [2, 3, 5, 8].map(count => ticks(low, high, count)).find(some => some.length > 1) ?? [];
  const rule = (value, stroke) => svg("line", { x1: x(value), x2: x(value), y1: 0, y2: "100%", stroke });
  const rows = intervals.map(interval => {
    const { scenario, range: [from, mean, to], text } = interval;
    return el("tr", { class: standing(scenario) && mark == null ? "chosen" : faint?.(interval) ? "faint" : null },
      el("th", { scope: "row" }, unbroken(scenarioName(scenario)), " ", el("small", {}, standing(scenario))),
      el("td.interval", {}, svg("svg", { "aria-hidden": true }, marks.map(value => rule(value, "var(--grid)")), mark != null && rule(mark, "var(--ink)"),
        from != null && to != null && svg("line", { x1: x(from), x2: x(to), y1: "50%", y2: "50%", stroke: "currentColor", "stroke-width": 10, opacity: 0.4 }),
        mean != null && svg("circle", { cx: x(mean), cy: "50%", r: 3, fill: "currentColor" }))),
      el("td.figure", { "data-range": JSON.stringify([from, mean, to]) }, text, el("small", {}, remark(interval))));
  });
  const head = el("tr", {}, el("th", {}, intervals === given ? "scenario" : "the best first"),
    el("th.interval", {}, svg("svg", { "aria-hidden": true }, marks.map(value => svg("text", { x: x(value), y: "70%" }, tickLabel(value))))), el("th", {}, unit));
  const sheet = () => [["scenario", unit ? `mean (${unit})` : "mean", "low", "high", countsOf, "remark"],
    ...intervals.map(i => [scenarioName(i.scenario), i.range[1], i.range[0], i.range[2], i.count, remark(i)])];
  const figure = el(selector, {}, el("h4", {}, title), scrollBox(name, el("table.forest", {}, el("thead", {}, head), el("tbody", {}, rows))),
    el("div.tools", {}, tableTools(name, sheet), imageTool(name, () => figure)));
  return figure;
}

function estimatesFigure(measure) {
  const remark = ({ scenario }) => {
    const { runs, failed } = study.scenarios[scenario];
    return [counted(runs, "run"), failed > 0 && `${number(failed)} failed`, missesLimit(scenario) && "not within limits"].filter(Boolean).join(", ");
  };
  return forest("figure.estimates", measure.label, `Mean and ${number(100 * study.confidence)}% interval`, intervalsOf(measure.estimates),
    { unit: measure.unit, countsOf: "n", remark, faint: ({ scenario }) => missesLimit(scenario) });
}

function differencesFigure(measure, against) {
  const differences = measure.differences.find(from => from.against === against);
  return differences && forest("figure.differences", `${measure.label}, difference from ${scenarioName(against)}`, `Difference from ${scenarioName(against)}`, intervalsOf(differences), {
    unit: measure.unit, mark: 0, countsOf: "pairs", remark: ({ verdict, count }) => `${verdict === "-" ? "no interval" : verdict}, ${counted(count, "pair")}`,
    faint: ({ range: [low, , high] }) => !(low > 0 || high < 0),
  });
}

function limitCard(limit) {
  const met = limit.meets.filter(Boolean).length;
  return el("div.card.limit", {}, el("h3", {}, `Limit: ${limit.label}`),
    forest("figure", limit.label, `Shown to meet it: ${number(met)} of ${counted(limit.meets.length, "scenario")}`, intervalsOf(limit.checks), {
      unit: limit.unit, mark: limit.bound, countsOf: "runs", faint: ({ scenario }) => !limit.meets[scenario],
      remark: ({ scenario, verdict }) => `${limit.meets[scenario] ? "✓ " : ""}${verdict === "-" ? "cannot be judged" : verdict}`,
    }));
}
