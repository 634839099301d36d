// The flow diagram and the other quantities, at the playback's time.
"use strict";

const mostTiles = 14;

// A tile shows a quantity that has no box in the diagram.
function tile(station) {
  const series = station.series[0], high = largest(series.high), low = Math.min(0, smallest(series.low ?? []));
  const value = el("b"), bar = meter(0, hues[series.role]);
  const label = station.subject === "statistic" ? station.name : `${station.name}, ${roleLabel(station, series.role)}`;
  return [el("div.tile", {}, el("span", {}, value, label), bar), () => {
    value.textContent = number(valueNow(series), 3);
    bar.firstChild.style.width = 100 * clamp((valueNow(series) - low) / (high - low || 1), 0, 1) + "%";
  }];
}

const varies = series => smallest(series.mean) < largest(series.high);

function flowRemark(graph, tileCount) {
  const servers = distinct([...serverKinds].map(kindName));
  return [
    graph.edges.length && `An arrow counts the entities that were served at one place and next at another${report.from > 0 ? ", after the warm-up" : ""}.`,
    graph.edges.some(edge => edge.servers) && `Pink ones are of those who serve, or take from a queue: ${servers.join(", ")}.`,
    graph.edges.some(edge => edge.count === 0) && "Dashed ones were used only in the warm-up.",
    graph.edges.length && detail && "A dot is an entity on its way.",
    graph.nodes.some(node => node.place === elsewhere) && "The model has too many places to draw, so all but the most crowded are “elsewhere”.",
    run.flow.lost && "It has too many routes to count singly: some who leave a box are counted from “elsewhere”.",
    graph.partial && "There are too many arrows, so only the busiest are drawn.",
    tileCount > mostTiles && `${number(tileCount - mostTiles)} more quantities are left out.`,
  ].filter(Boolean).join(" ");
}

// momentNote says which time a picture shows, and appears in print and in images too.
const momentNote = (outside = "so values") => live(el("p.note.moment"), "now clock", () =>
  `At ${instant(view.now)}.${inDetail(view.now) ? "" : ` This is outside the window, ${outside} are means over ${duration(run.width)}.`}`);

function flowSection() {
  const lasting = run?.stations.filter(station => station.series[0] && station.series[0].role !== "observed") ?? [];
  if (!(report.to > 0) || servedKinds.length === 0 && !lasting.some(station => varies(station.series[0]))) return null;
  lasting.sort((a, b) => !!seriesOf(a, "waiting") - !!seriesOf(b, "waiting")); // the model's own levels come first
  let kind = null, shows = [];
  const diagram = el("div.flow"), tiles = el("div.tiles"), remark = el("p.note"), box = el("div.stack", {}, diagram, tiles);
  const show = () => shows.forEach(update => update());

  drawing(box, "layout", room => {
    const graph = flowGraph(kind), drawn = graph.nodes.length ? flowDiagram(graph, room, kind) : { shows: [] };
    const rest = lasting.filter(station => varies(station.series[0]) && !graph.nodes.some(node => node.station === station));
    const made = rest.slice(0, mostTiles).map(tile);
    diagram.replaceChildren(drawn.picture ?? "");
    tiles.replaceChildren(...made.map(([node]) => node));
    shows = [...drawn.shows, ...made.map(([, update]) => update)];
    remark.textContent = flowRemark(graph, rest.length);
    show();
  });
  on("now", () => isNear(box) && show());

  const nameOf = node => node.station?.name ?? node.title;
  const rows = () => [["from", "to", "count", "of whom"], ...flowGraph(kind).edges.map(({ from, to, count, parts }) => [nameOf(from), nameOf(to), count, parts.join("; ")])];
  const choose = i => {
    kind = servedKinds[i - 1];
    redraw(box);
  };
  return el("div.card", {},
    servedKinds.length > 1 && el("div.controls", {}, select("Entities", ["All entities", ...servedKinds.map(k => shortenInside(kindName(k), 30))], choose)),
    chartFigure("figure", "the flow diagram", rows, box, momentNote(), remark), windowNote());
}
