// The timeline: a row for each entity that is present in the period in view.
"use strict";

// A vehicle and its load are recorded as a meeting is.
const meetingLabel = run?.floor ? "meeting or on a trip" : "in a meeting";

// The states are in the order of pursuit.go. Those in which nobody else is involved are
// thinner, so that colour is not the only sign.
const states = [
  { name: "waiting", hue: "orange" }, { name: "using", hue: "blue" }, { name: meetingLabel, hue: "pink" },
  { name: "evicted or held up", hue: "ink" }, { name: "idle", hue: "idle", inset: 7 }, { name: "on its own", hue: "sky", inset: 6 },
];
const [isWaiting, , , isEvicted, isIdle, isAlone] = states.keys();
const lanes = run?.timeline.lanes.map(lane => ({ states: [], stations: [], ...lane })) ?? [];

// spanAt returns the index of what an entity does at a time, or -1 if it is not there.
function spanAt(lane, t) {
  const i = lastAtMost(lane.edges, t);
  return i < lane.states.length ? i : t === detail.to && t === lane.edges.at(-1) ? i - 1 : -1;
}

function laneRow(lane) {
  return {
    name: lane.name, bars: lane.states.map((state, i) => {
      const { name, hue, inset } = states[state], place = run.stations[lane.stations[i]]?.name, partner = lanes[lane.partners?.[i]]?.name;
      const where = partner ? `${place}, with ${partner}` : place;
      return { from: lane.edges[i], to: lane.edges[i + 1], hue, inset, labels: [where, partner ?? place], what: where ? `${name}: ${where}` : name };
    }),
  };
}

const crowdedNote = () => run.timeline.crowded && note(`Too many entities are there at once: only the first ${number(lanes.length)} are followed.`);

function timelineSection() {
  const rows = lanes.filter(lane => lane.states.length > 0).map(laneRow), used = new Set(lanes.flatMap(lane => lane.states));
  if (!detail || rows.length === 0) return run && !run.window.opened && windowNote(true);
  const legend = states.filter((_, i) => used.has(i)).map(({ name, hue }) => [name, hue]);
  const present = ({ bars }, { from, to }) => bars[0].from < to && bars.at(-1).to > from;
  return el("div.card", {}, barsFigure("the timeline", "entity", rows, legend, present),
    used.has(isAlone) && note("“On its own” is time that uses no resource: a machine's running, a trip or a break."), crowdedNote(), windowNote(true));
}
