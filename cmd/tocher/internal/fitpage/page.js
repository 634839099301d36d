"use strict";

// The first series is the data. The fits take hues from Okabe and Ito's palette.
const colours = ["#8793a3", "#0072b2", "#e69f00", "#009e73", "#cc79a7"];
const weekdays = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

const figures = (_, x) => x == null ? "" : String(+x.toPrecision(5));

function clock(hours, weekly) {
  const minutes = Math.round(hours * 60);
  const time = `${Math.floor(minutes / 60) % 24}:${String(minutes % 60).padStart(2, "0")}`;
  if (!weekly) return time;
  return weekdays[Math.floor(hours / 24) % 7] + (time == "0:00" ? "" : " " + time);
}

function seriesOptions({ label, style }, i) {
  const options = { label, stroke: colours[i], width: i == 0 ? 1 : 2, value: figures, points: { show: false } };
  if (style == "bars") options.fill = colours[0] + "55";
  if (style == "bars" || style == "steps") options.paths = uPlot.paths.stepped({ align: 1 });
  if (style == "guide") options.dash = [5, 5];
  if (style == "dots") Object.assign(options, { paths: () => null, points: { show: true, size: i == 1 ? 6 : 4, fill: colours[i] } });
  return options;
}

function draw(chart, parent) {
  const figure = parent.appendChild(document.createElement("figure"));
  const caption = figure.appendChild(document.createElement("figcaption"));
  caption.appendChild(document.createElement("b")).textContent = chart.title;
  caption.append(chart.note);
  const holder = figure.appendChild(document.createElement("div"));

  const axis = { stroke: () => getComputedStyle(figure).color, grid: { stroke: "#8882", width: 1 }, ticks: { show: false } };
  const numbers = { ...axis, values: (u, splits) => splits.map(x => figures(u, x)) };
  const weekly = chart.x.at(-1) > 24;
  const xAxis = chart.clock
    ? { ...axis, incrs: [0.25, 1, 2, 3, 6, 12, 24, 48], space: weekly ? 60 : 45, values: (_, splits) => splits.map(x => clock(x, weekly)) }
    : { ...numbers, label: chart.xLabel };
  // On steps, the value under the pointer is that of the point to its left, not the nearest.
  const leftPoint = (u, _, nearest, x) => nearest > 0 && u.data[0][nearest] > x ? nearest - 1 : nearest;
  const plot = new uPlot({
    width: 300, height: 300,
    scales: { x: { time: false }, y: { range: (_, __, top) => [0, chart.top || 1.1 * top] } },
    axes: [xAxis, { ...numbers, label: chart.yLabel, size: 60 }],
    cursor: chart.series[0].style == "bars" ? { dataIdx: leftPoint } : {},
    series: [
      { label: chart.xLabel || "from", value: (u, x) => chart.clock && x != null ? clock(x, weekly) : figures(u, x) },
      ...chart.series.map(seriesOptions),
    ],
  }, [chart.x, ...chart.series.map(s => s.y)], holder);
  new ResizeObserver(() => plot.setSize({ width: holder.clientWidth, height: 300 })).observe(holder);
}

const sections = JSON.parse(document.getElementById("data").textContent);
document.querySelectorAll(".charts").forEach((parent, i) => sections[i].forEach(chart => draw(chart, parent)));
