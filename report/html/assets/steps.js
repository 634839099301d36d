// Cuts a series into the steps that a chart has room for. A step is {mean, low, high}.
"use strict";

const stepPixels = 4;

// bucketSteps joins a series' buckets in groups of `size`, starting at the given edges.
function bucketSteps(series, edges, size) {
  return edges.slice(0, -1).map(from => {
    const first = Math.round(from / run.width), part = values => values.slice(first, first + size);
    let sum = 0, weights = 0;
    part(series.mean).forEach((mean, i) => {
      const weight = mean == null ? 0 : series.counts?.[first + i] ?? Math.min(1, report.to / run.width - first - i);
      [sum, weights] = [sum + weight * mean, weights + weight];
    });
    if (weights === 0) return { mean: null, low: null, high: null };
    return { mean: sum / weights, low: series.low ? smallest(part(series.low)) : 0, high: largest(part(series.high ?? [])) };
  });
}

const changesBetween = ({ times }, from, to) => times.slice(lastAtMost(times, from) + 1, lastAtMost(times, to) + 1).filter(t => t < to);

// exactSteps sums up the changes between each two edges.
function exactSteps(series, edges) {
  return edges.slice(1).map((to, i) => {
    const times = [edges[i], ...changesBetween(series, edges[i], to), to], lengths = times.slice(1).map((t, j) => t - times[j]);
    const valuesAt = part => lengths.map((length, j) => exactValue(series, times[j] + part * length));
    const means = valuesAt(0.5), values = series.rates ? [...valuesAt(0), ...valuesAt(1 - 1e-9)] : means;
    const mean = means.length === 1 ? means[0] : means.reduce((sum, value, j) => sum + value * lengths[j], 0) / (to - edges[i]);
    return { mean, low: series.low ? smallest(values) : 0, high: largest(values) };
  });
}

// stepsInView returns the edges of the steps, and the steps of each of some series. Inside
// the window they come from the events, and are the events themselves if there is room.
function stepsInView(all, width) {
  const { from, to } = periodInView(), room = Math.max(100, width - 60) / stepPixels;
  if (inDetail(from, to) && all.every(series => series.times.length > 0)) {
    const changes = distinct(all.flatMap(series => changesBetween(series, from, to))).sort((a, b) => a - b), exact = changes.length <= 2 * room && !all[0].rates;
    const edges = distinct([from, ...exact ? changes : clock.ticks(from, to, room), to]);
    return { edges, exact, steps: all.map(series => exactSteps(series, edges)) };
  }
  const size = 2 ** Math.max(0, Math.ceil(Math.log2((to - from) / run.width / room))), length = size * run.width;
  const first = Math.floor(from / length), count = Math.ceil(to / length) - first;
  const edges = Array.from({ length: count + 1 }, (_, i) => Math.min((first + i) * length, report.to));
  return { edges, exact: false, steps: all.map(series => bucketSteps(series, edges, size)) };
}
