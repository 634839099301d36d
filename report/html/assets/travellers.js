// The dots that travel along the arrows of the flow diagram.
"use strict";

const glideSeconds = 0.6, pathSamples = 32;

// departure returns when an entity set out for a place that it reached at time t. That is
// t itself, unless it has been on its own since it was last served.
function departure(lane, t) {
  let i = lastAtMost(lane.edges, t);
  if (lane.edges[i] === t) i--;
  return lane.states[i] === isAlone ? lane.edges[i] : t;
}

// track returns the point that is a share of the way along an arrow.
function track({ edge, line }) {
  const length = line.getTotalLength(), points = Array.from({ length: pathSamples + 1 }, (_, i) => line.getPointAtLength(length * i / pathSamples));
  if (edge.back && edge.from !== edge.to) points.reverse();
  return part => {
    const i = Math.min(pathSamples - 1, Math.floor(part * pathSamples)), rest = part * pathSamples - i, [a, b] = points.slice(i, i + 2);
    return [a.x + (b.x - a.x) * rest, a.y + (b.y - a.y) * rest];
  };
}

// travellers returns the group of dots, and how to bring it up to the playback's time. A move
// that takes no model time glides in just ahead of its arrival, and only while playing.
function travellers(arrows, nodes, kind) {
  const { hops } = run.timeline, tracks = new Map(arrows.map(arrow => [arrow.edge.id, track(arrow)]));
  const drawn = new Set([0, ...nodes.map(node => node.place)]), boxOf = place => drawn.has(place) ? place : elsewhere;
  const trips = hops.times.flatMap((arrives, i) => {
    const lane = lanes[hops.lanes[i]], along = tracks.get(edgeId({ kind: lane.kind, from: boxOf(hops.from[i]), to: boxOf(hops.to[i]), serves: hops.serves[i] }));
    return along && (kind == null || lane.kind === kind) ? { lane, along, arrives, departs: departure(lane, arrives) } : [];
  });
  const group = svg("g", { class: "travellers" });
  return [group, () => {
    const now = view.now, start = trip => Math.min(trip.departs, trip.arrives - glideSeconds * view.rate);
    const moving = trips.filter(trip => now < trip.arrives && now >= start(trip));
    while (group.children.length < moving.length) group.append(svg("circle", { r: 5 }, svg("title")));
    while (group.children.length > moving.length) group.lastChild.remove();
    moving.forEach((trip, i) => {
      const [cx, cy] = trip.along((now - start(trip)) / (trip.arrives - start(trip))), circle = group.children[i];
      fill(circle, { cx, cy, class: serverKinds.has(trip.lane.kind) ? "servers" : "" }, []);
      circle.firstChild.textContent = trip.lane.name;
    });
  }];
}
