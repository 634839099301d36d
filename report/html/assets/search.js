// A search: every scenario that it tried, what led after each round, and the finalists.
"use strict";

function searchCard({ tried, leaders, omitted }) {
  const { label, unit } = study.measures[0] ?? { label: "the measure" }, meanOf = trial => trial.mean[0];
  const ends = distinct([0, ...tried.map(trial => trial.after), ...leaders.map(trial => trial.after)]).sort((a, b) => a - b);
  if (ends.length < 2) return null;
  const rounds = grouped(tried, trial => trial.after);

  // The scale covers the half that is nearest to the last leader. The hopeless would flatten it.
  const target = meanOf(leaders.at(-1) ?? tried[0]), known = tried.filter(trial => meanOf(trial) != null);
  const near = known.toSorted((a, b) => Math.abs(meanOf(a) - target) - Math.abs(meanOf(b) - target)).slice(0, Math.max(10, known.length / 2));
  const means = [...near, ...leaders, ...known.filter(trial => trial.finalist)].map(meanOf), [low, high] = snugRange(means);
  const beyond = known.filter(trial => meanOf(trial) < low || meanOf(trial) > high).length;

  const draw = chart => annotate(chart, (ctx, { x, y }) => {
    for (const trial of known.toSorted((a, b) => !!a.finalist - !!b.finalist)) {
      const round = rounds.get(trial.after), start = ends[ends.indexOf(trial.after) - 1] ?? 0;
      ctx.fillStyle = colour(trial.finalist ? "orange" : trial.misses ? "idle" : "arrow");
      if (meanOf(trial) <= high) dot(ctx, x(start + (trial.after - start) * (round.indexOf(trial) + 1) / round.length), y(meanOf(trial)), trial.finalist ? 4.5 : 2);
    }
    Object.assign(ctx, { strokeStyle: colour("blue"), lineWidth: 2 });
    const led = leaders.filter(trial => meanOf(trial) != null);
    strokeThrough(ctx, led.flatMap((trial, i) => [trial.after, led[i + 1]?.after ?? ends.at(-1)].map(runs => [x(runs), y(meanOf(trial))])));
  });
  const make = () => ({
    table: [ends, ends.map(() => low)],
    options: {
      scales: { x: { time: false, range: () => [0, ends.at(-1)] }, y: { range: () => [low, high] } },
      axes: [xAxis("runs of the search"), yAxis(unit || shorten(label, 24))], series: [{}, undrawn], hooks: { draw: [draw] },
    },
  });
  function describe(i) {
    const best = leaders.find(trial => trial.after === ends[i + 1]), round = rounds.get(ends[i + 1]) ?? [];
    return [`Runs ${number(ends[i] + 1)} to ${number(ends[i + 1])}: ${counted(round.length, "new scenario")}`,
      best && `Leader: ${best.name}, about ${number(meanOf(best))}${best.misses ? ", not within limits" : ""}`,
      ...round.filter(trial => trial.finalist).map(trial => `Finalist: ${trial.name}`)].filter(Boolean).join("\n");
  }
  const rows = () => [["scenario", "found by run", "runs", label, "remark"],
    ...tried.map(trial => [trial.name, trial.after, trial.runs, meanOf(trial), trial.finalist ? "finalist" : trial.misses ? "unstable or not within limits" : ""])];
  const legend = [["the leader so far", "blue", "line"], ["tried", "arrow"], tried.some(trial => trial.misses) && ["unstable or not within limits", "idle"], ["finalist", "orange"]];
  return el("div.card", { id: "search" }, el("h3", {}, "How the search went"),
    chartFigure("figure", "the search", rows, key(legend.filter(Boolean)), plot(`${label} in the course of the search`, "", make, bandReader(() => ends, describe)),
      note(["These figures steered the search, and so flatter those that led. The finalists' own, from fresh runs, are below.",
        beyond > 0 && `${counted(beyond, "scenario is", "scenarios are")} off the scale.`, omitted > 0 && `${number(omitted)} more are only in the JSON result.`].filter(Boolean).join(" "))));
}
