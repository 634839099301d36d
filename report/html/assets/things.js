// What is on the floor at a time: vehicles, entities, and the stations that have a spot.
"use strict";

const floor = run?.floor, entityHues = ["green", "pink", "sky", "red", "ink"];
const tracks = floor?.tracks ?? [], movers = tracks.filter(track => track.name || track.vehicle);
const familyOf = name => name.replace(/#\d+$/, "");
const families = distinct(movers.flatMap(track => track.loads ?? track.name).filter(Boolean).map(familyOf));
const familyHue = name => entityHues[families.indexOf(familyOf(name)) % entityHues.length];

// placeAt returns {x, y, moves}, or null while the thing is not on the floor.
function placeAt({ times, x, y }, t) {
  const i = lastAtMost(times, t);
  if (x[i] == null) return null;
  if (x[i + 1] == null) return { x: x[i], y: y[i], moves: false };
  const part = (t - times[i]) / (times[i + 1] - times[i]);
  return { x: x[i] + part * (x[i + 1] - x[i]), y: y[i] + part * (y[i + 1] - y[i]), moves: x[i + 1] !== x[i] || y[i + 1] !== y[i] };
}

// thingsAt returns the vehicles and entities, each with its track, its place, and any load.
function thingsAt(t) {
  const things = [];
  for (const track of inDetail(t) ? movers : []) {
    const place = placeAt(track, t);
    if (place) things.push(Object.assign(place, { track, load: track.loads?.[lastAtMost(track.loadTimes, t)] }));
  }
  return things;
}

const thingName = ({ track }) => track.name ?? `${stationsById.get(track.id)?.name ?? "vehicle"} ${track.vehicle}`;
const thingState = ({ track, moves, load }) => (moves ? "moving" : "standing") + (load ? `, with ${load}` : track.vehicle ? ", empty" : "");

// floorSpots returns the stations that have a place, each with a function for how it looks at a time.
function floorSpots() {
  return floor.shapes.filter(shape => shape.form === "spot" && stationsById.has(shape.id)).map(({ id, ends: [x, y] }) => {
    const station = stationsById.get(id), state = stateReader(station), level = tracks.find(track => track.id === id && !track.vehicle);
    const use = seriesOf(station, "busy") ?? seriesOf(station, "level"), capacity = seriesOf(station, "capacity"), line = seriesOf(station, "waiting");
    const many = use?.role === "level" || capacity && largest(capacity.mean) > 1;
    function look(t) {
      const exact = inDetail(t), { name, hue } = exact ? state(t) : { name: "", hue: "idle" }, waiting = line ? valueNow(line) : 0;
      const full = exact && level ? placeAt(level, t)?.y : use?.role === "level" ? valueNow(use) / (station.capacity ?? largest(use.high)) : null;
      const amount = use && (many || !exact) && number(valueNow(use), 3) + (capacity ? ` of ${number(valueNow(capacity), 3)}` : "");
      return { hue, full, waiting, state: name, words: [name, amount].filter(Boolean) };
    }
    return { station, x, y, look };
  });
}

// floorPace returns the model time in a second of playing at which a typical mover crosses the floor in six.
function floorPace() {
  const speeds = movers.flatMap(({ times, x, y }) => times.slice(1, 40).map((t, i) => x[i] != null && x[i + 1] != null && Math.hypot(x[i + 1] - x[i], y[i + 1] - y[i]) / (t - times[i])))
    .filter(speed => speed > 0 && speed < Infinity).sort((a, b) => a - b);
  if (speeds.length === 0) return null;
  const { left, right, bottom, top } = floorBounds();
  return Math.hypot(right - left, top - bottom) / speeds[speeds.length >> 1] / 6;
}

function floorBounds() {
  const points = floor.shapes.flatMap(({ form, ends }) => form === "spot" || form === "landmark" ? [ends] : [ends, ends.slice(2)]);
  const [xs, ys] = [0, 1].map(axis => points.map(point => point[axis]));
  return { left: smallest(xs), right: largest(xs), bottom: smallest(ys), top: largest(ys) };
}
