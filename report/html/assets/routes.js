// The routes of the flow diagram: where entities were served, and where they went next.
"use strict";

const mostBoxes = 32, mostArrows = 70, elsewhere = 0xffff;
const kindName = kind => run.flow.names[kind] || "unnamed";
const servedKinds = [...new Set(run?.flow.arrows.filter(arrow => arrow.from || arrow.to).map(arrow => arrow.kind))].sort((a, b) => a - b);
const serverKinds = new Set(run?.flow.arrows.filter(arrow => arrow.serves).map(arrow => arrow.kind));

const endsOf = ({ kind, from, to }) => [from || "start " + kind, to || "end"];
// Servers and those whom they serve are never added up, so the counts into a box are its entries.
const edgeId = arrow => [...endsOf(arrow), serverKinds.has(arrow.kind), !!arrow.serves].join(">");

// flowGraph joins the arrows of the chosen name of entity, or of all, and keeps the busiest.
function flowGraph(kind) {
  const nodes = new Map(), edges = new Map();
  let partial = false;
  for (const arrow of run.flow.arrows) {
    if (arrow.from === elsewhere && arrow.to === elsewhere) continue;
    if (kind != null && arrow.kind !== kind || !servedKinds.includes(arrow.kind)) continue;
    const ids = endsOf(arrow), id = edgeId(arrow);
    if (!edges.has(id) && (edges.size >= mostArrows || new Set([...nodes.keys(), ...ids]).size > mostBoxes)) {
      partial = true;
      continue;
    }
    const name = kindName(arrow.kind);
    const [from, to] = [arrow.from, arrow.to].map((place, end) => {
      if (!nodes.has(ids[end])) {
        nodes.set(ids[end], place === elsewhere ? { title: "elsewhere", place } : place ? { station: run.stations[place - 1], place } :
          end ? { title: "end" } : { title: name, start: arrow.kind + 1 });
      }
      return nodes.get(ids[end]);
    });
    if (!edges.has(id)) edges.set(id, { id, from, to, count: 0, parts: [], servers: serverKinds.has(arrow.kind) });
    edges.get(id).count += arrow.count;
    edges.get(id).parts.push(`${name}${arrow.serves ? ", to serve" : ""}: ${number(arrow.count)}`);
  }
  const order = node => node.start ?? (node.place === elsewhere ? 999 : 1e3 + (node.place ?? 1e6));
  return { nodes: [...nodes.values()].sort((a, b) => order(a) - order(b)), edges: [...edges.values()], partial };
}
