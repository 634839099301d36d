// The Gantt chart: rows for each resource, and a bar for each time that it served somebody.
"use strict";

const mostNamedServers = 12;

// hitches returns the stretches of a service in which an entity waited for something else, or was held up.
function hitches(lane, station, from, to) {
  const parts = [];
  for (let i = Math.max(0, lastAtMost(lane.edges, from)); i < lane.states.length && lane.edges[i] < to; i++) {
    const hue = lane.states[i] === isEvicted ? "ink" : [isWaiting, isIdle].includes(lane.states[i]) && lane.stations[i] !== station && "orange";
    if (hue) parts.push({ from: Math.max(from, lane.edges[i]), to: Math.min(to, lane.edges[i + 1]), hue });
  }
  return parts;
}

function serviceBar(i) {
  const all = run.timeline.services, [from, to, station] = [all.from[i], all.to[i], all.stations[i]];
  const lane = lanes[all.lanes[i]], partner = lanes[all.partners[i]], parts = hitches(partner ?? lane, station, from, to);
  const lost = [["orange", "blocked"], ["ink", "held up"]].map(([hue, word]) =>
    [word, parts.reduce((sum, part) => sum + (part.hue === hue) * (part.to - part.from), 0)]).filter(([, time]) => time > 0);
  const what = [partner ? `${partner.name} meets ${lane.name}` : `serves ${lane.name}`, ...lost.map(([word, time]) => `${word} for ${share(time, to - from)} of it`)].join(", ");
  return { from, to, station, partner, parts, what, hue: partner ? "pink" : "blue", labels: [lane.name, lane.name.replace(/^(.).*#/u, "$1#")] };
}

// packed puts each bar in the first row that is free.
function packed(bars) {
  const rows = [];
  for (const bar of bars) (rows.find(row => row.at(-1).to <= bar.from) ?? (rows[rows.length] = [])).push(bar);
  return rows;
}

// closures returns bars for the times at which a station had no capacity.
function closures(station) {
  const { times, values } = seriesOf(station, "capacity") ?? { times: [] };
  return times.flatMap((from, i) => values[i] > 0 ? [] : { from, to: times[i + 1] ?? detail.to, hue: "idle", labels: ["closed"], what: "down or off shift" });
}

// stationRows gives each who leads meetings a row, if they are few.
function stationRows(station, bars) {
  const byLeader = grouped(bars, bar => bar.partner);
  if (bars.length > 0 && !byLeader.has(undefined) && byLeader.size <= mostNamedServers) {
    return [...byLeader].sort(([a], [b]) => lanes.indexOf(a) - lanes.indexOf(b))
      .flatMap(([leader, own]) => packed(own).map(row => ({ name: `${station.name}: ${leader.name}`, bars: row })));
  }
  const rows = packed(bars), shut = closures(station);
  if (rows.length === 0 && seriesOf(station, "capacity")) rows.push([]);
  return rows.map((row, i) => {
    const starts = row.map(bar => bar.from);
    const gaps = shut.flatMap(bar => {
      const edges = [bar.from, ...barsBetween({ bars: row, starts }, bar.from, bar.to).flatMap(busy => [busy.from, busy.to]), bar.to];
      return edges.flatMap((from, j) => j % 2 === 0 && from < edges[j + 1] ? { ...bar, from, to: edges[j + 1] } : []);
    });
    return { name: rows.length > 1 ? `${station.name} ${i + 1}` : station.name, bars: [...row, ...gaps].sort((a, b) => a.from - b.from), spare: i > 0 };
  });
}

function ganttSection() {
  if (!detail || run.timeline.services.from.length === 0) return null;
  const bars = run.timeline.services.from.map((_, i) => serviceBar(i)), byStation = grouped(bars, bar => bar.station);
  const rows = run.stations.flatMap((station, i) => stationRows(station, byStation.get(i) ?? []));
  const used = new Set(rows.flatMap(row => row.bars.flatMap(bar => [bar, ...bar.parts ?? []].map(part => part.hue))));
  const legend = [["serving", "blue"], ["in a meeting", "pink"], ["blocked", "orange"], ["held up", "ink"], ["down or off shift", "idle"]].filter(([, hue]) => used.has(hue));
  const present = (row, { from, to }) => !row.spare || barsBetween(row, from, to).length > 0;
  return el("div.card", {}, barsFigure("the Gantt chart", "resource", rows, legend, present), crowdedNote(), windowNote());
}
