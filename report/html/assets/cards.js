// A card for each resource, queue and statistic: its course over time, and its histogram.
"use strict";

const leadingRoles = ["utilization", "served", "meanWait", "meanStay", "meanWaiting", "mostWaiting", "meanStock", "meanBusy", "meanPresent"];

// cardFigures returns the indexes of the figures that a card shows above its charts.
function cardFigures(record, histogram) {
  const all = record.figures.map((_, i) => i).filter(i => record.values[i] != null);
  if (record.subject === "statistic") return all.filter(i => !histogram?.quantiles?.some(q => q.name === record.figures[i]));
  const having = role => all.filter(i => record.roles[i] === role);
  return [...record.subject === "entities" ? having("total") : [], ...leadingRoles.flatMap(having), ...having("mishap").filter(i => record.values[i] > 0)];
}

function stationCard(record, station) {
  const figures = [], hasValues = series => series.mean.some(x => x != null);
  const waits = seriesOf(station, "waiting"), nobodyWaited = waits && largest(waits.high) <= 0;
  for (const series of station.series.filter(hasValues)) {
    if (series.role !== "capacity" && !(series === waits && nobodyWaited)) {
      figures.push(timeFigure(station, series, drawnCapacity(station, series)));
    }
  }
  const histogram = record.bins ?? station.histogram, stays = record.roles.includes("meanStay");
  if (histogram) {
    const [label, hue] = stays ? [`time from start to end (${report.unit})`, "blue"] : waits ? [`wait (${report.unit})`, "orange"] : [shorten(record.name, 24), "green"];
    figures.push(histogramFigure(record.name, histogram, label, hue));
  }
  const card = el("div.card.station", {}, el("h3", {}, el("bdi", {}, record.name), " ", el("span.label", {}, record.kind)),
    el("div.facts", {}, cardFigures(record, histogram).map(i => fact(inWords(record.figures[i]), record.texts[i])), nobodyWaited && el("span", {}, "no line ever formed")),
    el("div.columns", {}, figures));
  card.classList.toggle("half", figures.filter(Boolean).length < 2);
  return card;
}

// stationList shows a few cards at a time, so that hundreds of resources stay quick.
function stationList(id, shown) {
  const batch = 12;
  const all = report.records.filter(record => shown(record) && (stationOf(record) || record.bins));
  if (all.length === 0) return null;
  const many = all.length > batch, urgency = record => valueOf(record, "meanWaiting") + valueOf(record, "utilization");
  if (many) all.sort((a, b) => urgency(b) - urgency(a));

  const cards = new Map(), { nodes, show } = batches(el("div.stations"), batch, record => {
    if (!cards.has(record)) cards.set(record, stationCard(record, stationOf(record) ?? { series: [] }));
    return cards.get(record);
  });
  const find = () => show(all.filter(record => record.name.toLowerCase().includes(search.value.toLowerCase())));
  const search = el("input", { type: "search", placeholder: "Find by name", "aria-label": "Find by name", input: find });
  show(all);
  return [many && el("div.controls", {}, search, note(`${number(all.length)} in all${id === "resources" ? ", the most crowded first" : ""}.`)), nodes];
}

function resourcesSection() {
  const list = stationList("resources", record => record.subject === "equipment");
  return list && [
    run.width > 0 && live(el("p.note.help"), "clock", () => "Drag across a chart, pinch it, or press + and − on it, to zoom them all. " +
      (inDetail(0, report.to) ? "" : `Outside the window that is kept event by event, the finest step is ${duration(run.width)}.`)),
    run.skipped > 0 && note(`The model is too large to draw whole: ${number(run.skipped)} components have no charts.`), list];
}

// Entities that are all there throughout have nothing to chart.
const permanent = record => valueOf(record, "served") + valueOf(record, "mishap") === 0 &&
  Math.abs(valueOf(record, "meanPresent") - valueOf(record, "present")) < 1e-9;

const statisticsSection = () => stationList("statistics", record => record.subject === "statistic");
const entitiesSection = () => stationList("entities", record => record.subject === "entities" && !permanent(record));
