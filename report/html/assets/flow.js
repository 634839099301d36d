// Draws the flow diagram.
"use strict";

function countLabel(edge, x, y) {
  const count = edge.count < 1e6 ? number(edge.count) : number(edge.count, 3, "compact");
  const text = (run.flow.lost && edge.from.station ? "≥" : "") + count, width = 6.5 * text.length + 6;
  return svg("g", { class: edge.servers ? "count servers" : "count" }, svg("title", {}, edge.parts.join("\n")),
    svg("rect", { x: x - width / 2, y: y - 7, width, height: 14, rx: 4 }), svg("text", { x, y: y + 4 }, text));
}

// flowDiagram runs left to right, or downwards if that would be much too wide for the room.
function flowDiagram({ nodes, edges }, room, kind) {
  const loops = edges.filter(edge => edge.from === edge.to), names = nodes.flatMap(node => node.station?.name ?? []), widest = room < 500 ? 140 : 190;
  for (const node of nodes) {
    [node.width, node.height] = node.station ? [clamp(widthOf(node.station.name) + 22, 140, widest), 86] : [clamp(widthOf(node.title) + 24, 52, 130), 30];
    node.size = node.height;
  }
  const depths = (layers, of) => Array.from({ length: layers }, (_, i) => largest(nodes.filter(node => node.layer === i).map(of)));
  let { layers, breadth } = layOut(nodes, edges, 40, 20), deep = depths(layers, node => node.width), stride = 76;
  const down = deep.reduce((a, b) => a + b + stride, -stride) > 1.2 * room;
  if (!down) {
    stride = clamp((room - 8 - deep.reduce((a, b) => a + b)) / (layers - 1), stride, Math.max(stride, breadth / 3));
  } else {
    for (const node of nodes) node.size = node.width;
    ({ layers, breadth } = layOut(nodes, edges, loops.length > 0 ? 44 : 14, 26));
    [deep, stride] = [depths(layers, node => node.height), 48];
  }
  const starts = deep.map((_, i) => deep.slice(0, i).reduce((a, b) => a + b + stride, 4));
  const margin = loops.length === 0 ? 4 : down ? 40 : 16;
  const point = (along, across) => down ? [across + margin, along] : [along, across + margin];
  const extent = node => node.side ? deep[node.layer] : down ? node.height : node.width;
  const face = (node, sign) => starts[node.layer] + (deep[node.layer] + sign * extent(node)) / 2;

  // Edges that share a face of a box are spread along it, in the order in which they leave.
  const routes = edges.filter(edge => edge.from !== edge.to).map(edge =>
    ({ edge, stops: edge.back ? [edge.to, ...edge.via, edge.from] : [edge.from, ...edge.via, edge.to] }));
  const faceMates = (route, end, next = end < 0 ? -2 : 1) => routes.filter(other => other.stops.at(end) === route.stops.at(end))
    .sort((a, b) => a.stops.at(next).across - b.stops.at(next).across || a.edge.back - b.edge.back);
  const port = (route, end) => {
    const node = route.stops.at(end), shared = faceMates(route, end);
    return node.across + (node.station ? node.size : node.size / 2) * ((shared.indexOf(route) + 1) / (shared.length + 1) - 0.5);
  };
  const most = Math.max(1, largest(edges.map(edge => edge.count)));
  const arrow = (edge, d, [x, y]) => ({
    edge, line: svg("path", {
      class: edge.servers ? "arrow servers" : "arrow", d, "stroke-width": 1 + 2.5 * Math.sqrt(edge.count / most), "stroke-dasharray": edge.count ? null : "4 4",
      [edge.back && edge.from !== edge.to ? "marker-start" : "marker-end"]: "url(#head)",
    }, svg("title", {}, edge.parts.join("\n"))),
    label: edge.count > 0 && countLabel(edge, x, y),
  });
  const arrows = routes.map(route => {
    const { edge, stops } = route;
    let along = face(stops[0], 1) + (edge.back ? 7 : 0), across = port(route, 0), d = "M" + point(along, across), middle;
    stops.slice(1).forEach((stop, i) => {
      const to = face(stop, -1) - (stop.side || edge.back ? 0 : 7), toAcross = stop.side ? stop.across : port(route, -1), half = (along + to) / 2;
      d += `C${point(half, across)} ${point(half, toAcross)} ${point(to, toAcross)}`;
      if (i === 0) middle = stop.side ? point(to + extent(stop) * (down ? 0.2 + 0.3 * (routes.indexOf(route) % 3) : 0.5), toAcross) : point(half + (down ? 8 - 16 * (faceMates(route, 0).indexOf(route) % 2) : 0), (across + toAcross) / 2);
      [along, across] = [face(stop, 1), toAcross];
      if (stop.side) d += "L" + point(along, across);
    });
    return arrow(edge, d, middle);
  });

  const shows = [], corner = node => point(face(node, -1), node.across - node.size / 2);
  for (const edge of loops) {
    const earlier = loops.filter(other => other.from === edge.from).indexOf(edge);
    const along = face(edge.from, 1) - 14 - (down ? 36 : 44) * earlier, side = edge.from.across - edge.from.size / 2, at = (back, out) => point(along - back, side - out);
    arrows.push(arrow(edge, `M${at(28, 0)} C${at(28, 24)} ${at(0, 28)} ${at(0, 7)}`, down ? at(42, 22) : at(14, 27)));
  }
  const boxes = nodes.map(node => {
    const transform = `translate(${corner(node)})`;
    if (!node.station) {
      return svg("g", { class: "end", transform }, svg("title", {}, node.title), svg("rect", { class: "box", width: node.width, height: node.height, rx: 15 }),
        svg("text", { x: node.width / 2, y: 19, "text-anchor": "middle" }, fitted(node.title, 110, nodes.flatMap(other => other.title ?? []))));
    }
    const [drawing, show] = stationBox(node, names, kind);
    shows.push(show);
    return svg("g", { class: "node", transform }, drawing);
  });
  const length = starts.at(-1) + deep.at(-1) + 4, [width, height] = down ? [breadth + 2 * margin, length] : [length, breadth + 2 * margin];
  const head = svg("marker", { id: "head", viewBox: "0 0 10 10", refX: 2, refY: 5, markerWidth: 9, markerHeight: 9, markerUnits: "userSpaceOnUse", orient: "auto-start-reverse" }, svg("path", { d: "M0,0 10,5 0,10z" }));
  const [dots, showDots] = travellers(arrows, nodes, kind);
  const picture = svg("svg", { viewBox: `0 0 ${width} ${height}`, width: Math.min(room, width), role: "img", "aria-label": "Flow diagram" },
    head, arrows.map(a => a.line), boxes, arrows.map(a => a.label), dots);
  return { picture, shows: [...shows, showDots] };
}
