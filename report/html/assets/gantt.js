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
  return { from, to, station, lane, partner, parts, what, hue: partner ? "pink" : "blue", labels: [lane.name, lane.name.replace(/^(.).*#/u, "$1#")] };
}

// packed puts each bar in the first row that is free.
function packed(bars) {
  const rows = [];
  for (const bar of bars) (rows.find(row => row.at(-1).to <= bar.from) ?? (rows[rows.length] = [])).push(bar);
  return rows;
}

const serviceBars = grouped(detail ? run.timeline.services.from.map((_, i) => serviceBar(i)) : [], bar => run.stations[bar.station]);
const servicesAt = station => serviceBars.get(station) ?? [];

const rowOf = bars => ({ bars, starts: bars.map(bar => bar.from) });

// filled returns some bars, and in the gaps between them what is left of others.
function filled(bars, others) {
  const row = rowOf(bars), pieces = others.flatMap(other => {
    const edges = [other.from, ...barsBetween(row, other.from, other.to).flatMap(bar => [bar.from, bar.to]), other.to];
    return edges.flatMap((from, i) => i % 2 === 0 && from < edges[i + 1] ? { ...other, from, to: edges[i + 1] } : []);
  });
  return [...bars, ...pieces].sort((a, b) => a.from - b.from);
}

// withConditions puts a station's breakdowns and time off in the gaps of a row, and on its
// bars. A task goes on them only if there is no doubt about whose it is.
function withConditions(bars, conditions, alone) {
  const row = rowOf(bars.map(bar => ({ ...bar }))), stops = conditions.filter(({ role }) => role === "timeDown" || role === "timeOffShift");
  for (const { from, to, hue, name } of alone ? conditions : stops) {
    for (const bar of barsBetween(row, from, to)) {
      bar.parts = [...bar.parts, { from: Math.max(from, bar.from), to: Math.min(to, bar.to), hue }];
      if (!bar.what.endsWith(name)) bar.what += `, ${name}`;
    }
  }
  return filled(row.bars, stops.map(({ from, to, hue, name }) => ({ from, to, hue, labels: [name], what: name })));
}

// leaderRows gives a row to each who leads meetings at a station. One that holds a unit itself,
// as a vehicle does on its way to a passenger, has that in the gaps.
function leaderRows(station, leaders) {
  const bars = servicesAt(station);
  return leaders.flatMap(leader => {
    const own = bars.filter(bar => bar.lane === leader && !bar.partner).map(bar => ({ ...bar, what: "busy, with nobody", labels: [] }));
    const name = leader.name.startsWith(station.name) ? leader.name : `${station.name}: ${leader.name}`;
    return packed(bars.filter(bar => bar.partner === leader)).map((row, i) => ({ name, bars: filled(row, i === 0 ? own : []) }));
  });
}

function stationRows(station) {
  const bars = servicesAt(station), conditions = conditionsOf(station), all = distinct(bars.flatMap(bar => bar.partner ?? []));
  const leaders = all.length <= mostNamedServers ? all.sort((a, b) => lanes.indexOf(a) - lanes.indexOf(b)) : [];
  const rest = packed(bars.filter(bar => !leaders.includes(bar.partner ?? bar.lane)));
  if (bars.length === 0 && seriesOf(station, "capacity")) rest.push([]);
  const rows = [...leaderRows(station, leaders), ...rest.map((row, i) =>
    ({ name: rest.length > 1 ? `${station.name} ${i + 1}` : station.name, bars: row, spare: i + leaders.length > 0 && rowOf(row) }))];
  return rows.map(row => ({ ...row, bars: withConditions(row.bars, conditions, rows.length === 1) }));
}

function ganttSection() {
  if (serviceBars.size === 0) return null;
  const rows = run.stations.flatMap(stationRows), used = new Set(rows.flatMap(row => row.bars.flatMap(bar => [bar, ...bar.parts ?? []].map(part => part.hue))));
  const conditions = [...grouped(run.stations.flatMap(conditionsOf), ({ name }) => name)].map(([name, [{ hue }]]) => [name, hue]);
  const meets = run.timeline.services.partners.some(partner => partner >= 0) ? [[meetingLabel, "pink"]] : [];
  const legend = [["serving", "blue"], ...meets, ["blocked", "orange"], ["held up", "ink"], ...conditions].filter(([, hue]) => used.has(hue));
  const present = ({ spare }, { from, to }) => !spare || barsBetween(spare, from, to).length > 0;
  return el("div.card", {}, barsFigure("the Gantt chart", "resource", rows, legend, present), crowdedNote(), windowNote());
}
