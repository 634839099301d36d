// Playback: the flow diagram and the other quantities, at the time that a slider sets.
"use strict";

const mostTiles = 14, playSeconds = 40;

// A tile shows a quantity that has no box in the diagram.
function tile(station) {
  const series = station.series[0], high = largest(series.high), low = Math.min(0, smallest(series.low ?? []));
  const value = el("b"), bar = meter(0, hues[series.role]);
  const label = station.subject === "statistic" ? station.name : `${station.name}, ${roleLabel(station, series.role)}`;
  return [el("div.tile", {}, el("span", {}, value, label), bar), valueAt => {
    value.textContent = number(valueAt(series), 3);
    bar.firstChild.style.width = 100 * clamp((valueAt(series) - low) / (high - low || 1), 0, 1) + "%";
  }];
}

const varies = series => smallest(series.mean) < largest(series.high);

// mostCrowded returns a time at which the most were waiting, for playback to open on.
function mostCrowded(stations) {
  const changes = stations.flatMap(station => seriesOf(station, "waiting") ?? [])
    .flatMap(({ times, values }) => times.map((t, i) => [t, values[i] - (values[i - 1] ?? 0)])).sort((a, b) => a[0] - b[0]);
  let waiting = 0, most = 0, when = 0;
  changes.forEach(([t, change], i) => {
    const next = changes[i + 1]?.[0] ?? run.exactUntil;
    waiting += change;
    if (next > t && waiting > most) [most, when] = [waiting, (t + next) / 2];
  });
  return when;
}

function flowSection() {
  const lasting = run?.stations.filter(station => station.series[0] && station.series[0].role !== "observed") ?? [];
  if (!(report.to > 0) || servedKinds.length === 0 && !lasting.some(station => varies(station.series[0]))) return null;
  lasting.sort((a, b) => !!seriesOf(a, "waiting") - !!seriesOf(b, "waiting")); // the model's own levels come first
  const partial = run.exactUntil < report.to;
  let exact = run.exactUntil > 0, kind = null, shows = [], frame = 0, speed = 1, room = 0;
  const end = () => exact ? run.exactUntil : report.to;

  const slider = el("input", { id: "slider", type: "range", min: 0, step: "any", "aria-label": "Model time", input: show });
  const clock = el("output", { id: "clock" }), button = el("button.main", { id: "play", click: () => play(!frame) }, "Play");
  const diagram = el("div.flow.scroll"), tiles = el("div.tiles"), remark = el("p.note");

  function show() {
    const t = slider.valueAsNumber;
    clock.textContent = `${number(t, 5)} ${report.unit}`;
    const valueAt = exact ? series => series.values[lastAtMost(series.times, t)] ?? 0 :
      series => series.mean[Math.min(series.mean.length - 1, Math.floor(t / run.width))] ?? 0;
    for (const update of shows) update(valueAt);
  }

  // Playing takes so long that an instant lasts about a tenth of a second, or playSeconds if that is more.
  const instants = new Set(lasting.flatMap(station => station.series.flatMap(series => series.times))).size;
  function play(on) {
    cancelAnimationFrame(frame);
    [frame, button.textContent] = [0, on ? "Pause" : "Play"];
    if (!on) return;
    if (slider.valueAsNumber >= end() * (1 - 1e-9)) slider.value = 0;
    let last = performance.now();
    frame = requestAnimationFrame(function step() {
      const now = performance.now(), seconds = Math.max(playSeconds, exact ? instants / 10 : 0);
      const t = slider.valueAsNumber + end() * speed * (now - last) / 1000 / seconds;
      [slider.value, last] = [t, now];
      show();
      if (t < end()) frame = requestAnimationFrame(step);
      else play(false);
    });
  }

  function draw() {
    const graph = flowGraph(kind), drawn = graph.nodes.length ? flowDiagram(graph, room) : { shows: [] };
    const rest = lasting.filter(station => varies(station.series[0]) && !graph.nodes.some(node => node.station === station)),
      made = rest.slice(0, mostTiles).map(tile);
    diagram.replaceChildren(drawn.drawing ?? "");
    tiles.replaceChildren(...made.map(([node]) => node));
    shows = [...drawn.shows, ...made.map(([, update]) => update)];
    slider.max = end();
    remark.textContent = [
      graph.edges.length && `An arrow counts the entities that were served at one place and next at another${report.from > 0 ? ", after the warm-up" : ""}.`,
      graph.edges.some(edge => edge.count === 0) && "Dashed ones were used only in the warm-up.",
      graph.nodes.some(node => node.place === elsewhere) && "The model has too many places to draw, so all but the most crowded are “elsewhere”.",
      run.flow.lost && "It has too many routes to count singly: some who leave a box are counted from “elsewhere”.",
      graph.partial && "There are too many arrows, so only the busiest are drawn.",
      rest.length > mostTiles && `${number(rest.length - mostTiles)} more quantities are left out.`,
      !exact ? `Values are means over ${duration(run.width)}.` : partial && `Every change is kept up to time ${number(run.exactUntil)} of ${number(report.to)}.`,
    ].filter(Boolean).join(" ");
    show();
  }

  new ResizeObserver(() => {
    const width = Math.round(diagram.offsetWidth - 16);
    if (width !== room) requestAnimationFrame(draw);
    room = width;
  }).observe(diagram);
  slider.max = end();
  slider.value = exact ? mostCrowded(lasting) : 0;
  return el("div.card", {}, el("div.controls", {}, button, slider, clock,
    select("Speed", ["1×", "5×", "25×"], i => { speed = 5 ** i; }),
    partial && exact && select("Period", ["Start, in detail", "Whole run"], i => { exact = i === 0; draw(); }),
    servedKinds.length > 1 && select("Entities", ["All entities", ...servedKinds.map(k => shorten(kindName(k), 24))], i => { kind = servedKinds[i - 1]; draw(); })),
    diagram, tiles, remark);
}
