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

const serviceBars = grouped(detail ? run.timeline.services.from.map((_, i) => serviceBar(i)) : [], bar => run.stations[bar.station]);
const servicesAt = station => serviceBars.get(station) ?? [];

// withConditions puts a station's breakdowns and time off in the gaps of a row. They and its
// tasks go on the bars too, but a task only if there is no doubt about whose it is.
function withConditions(bars, conditions, alone) {
  const row = { bars: bars.map(bar => ({ ...bar })), starts: bars.map(bar => bar.from) };
  const gaps = conditions.flatMap(({ from, to, hue, name, role }) => {
    const busy = barsBetween(row, from, to), stops = role === "timeDown" || role === "timeOffShift";
    for (const bar of stops || alone ? busy : []) {
      bar.parts = [...bar.parts, { from: Math.max(from, bar.from), to: Math.min(to, bar.to), hue }];
      if (!bar.what.endsWith(name)) bar.what += `, ${name}`;
    }
    const edges = [from, ...busy.flatMap(bar => [bar.from, bar.to]), to];
    return edges.flatMap((start, j) => stops && j % 2 === 0 && start < edges[j + 1] ? { from: start, to: edges[j + 1], hue, labels: [name], what: name } : []);
  });
  return [...row.bars, ...gaps].sort((a, b) => a.from - b.from);
}

// stationRows gives each who leads meetings a row, if they are few.
function stationRows(station) {
  const bars = servicesAt(station), byLeader = grouped(bars, bar => bar.partner);
  if (bars.length > 0 && !byLeader.has(undefined) && byLeader.size <= mostNamedServers) {
    return [...byLeader].sort(([a], [b]) => lanes.indexOf(a) - lanes.indexOf(b))
      .flatMap(([leader, own]) => packed(own).map(row => ({ name: `${station.name}: ${leader.name}`, bars: row })));
  }
  const rows = packed(bars), conditions = conditionsOf(station);
  if (rows.length === 0 && seriesOf(station, "capacity")) rows.push([]);
  return rows.map((row, i) => ({
    name: rows.length > 1 ? `${station.name} ${i + 1}` : station.name, spare: i > 0 && { bars: row, starts: row.map(bar => bar.from) },
    bars: withConditions(row, conditions, rows.length === 1),
  }));
}

function ganttSection() {
  if (serviceBars.size === 0) return null;
  const rows = run.stations.flatMap(stationRows), used = new Set(rows.flatMap(row => row.bars.flatMap(bar => [bar, ...bar.parts ?? []].map(part => part.hue))));
  const conditions = [...grouped(run.stations.flatMap(conditionsOf), ({ name }) => name)].map(([name, [{ hue }]]) => [name, hue]);
  const meets = rows.some(row => row.bars[0]?.partner) ? [["in a meeting", "pink"]] : [];
  const legend = [["serving", "blue"], ...meets, ["blocked", "orange"], ["held up", "ink"], ...conditions].filter(([, hue]) => used.has(hue));
  const present = ({ spare }, { from, to }) => !spare || barsBetween(spare, from, to).length > 0;
  return el("div.card", {}, barsFigure("the Gantt chart", "resource", rows, legend, present), crowdedNote(), windowNote());
}
