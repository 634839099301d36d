// The states of resources: how each one's time was split, and which it is in at a moment.
"use strict";

const stateHues = { timeWorking: "blue", timeSetup: "sky", timeBlocked: "orange", timeNamed: "pink", timeDown: "red", timeIdle: "idle", timeOffShift: "arrow" };
const namedHues = ["pink", "green", "ink"];

// conditionsOf returns the stretches of the window in which a station was down, off shift, or at a task.
const conditionsOf = station => (station.conditions ?? []).map((condition, i, all) =>
  ({ ...condition, to: all[i + 1]?.from ?? detail.to, hue: stateHues[condition.role] })).filter(({ name, from, to }) => name && from < to);

// stateReader returns a function that gives a station's state at a time in the window, as {name, hue}.
function stateReader(station) {
  const use = seriesOf(station, "busy"), conditions = station.conditions ?? [], starts = conditions.map(condition => condition.from);
  const rows = packed(servicesAt(station)).map(rowOf);
  return t => {
    const condition = conditions[lastAtMost(starts, t)];
    if (condition?.name) return { name: condition.name, hue: stateHues[condition.role] };
    if (!use || exactValue(use, t) === 0) return { name: use ? "idle" : "", hue: "idle" };
    const serving = rows.map(row => row.bars[lastAtMost(row.starts, t)]).filter(bar => t < bar?.to);
    const blocked = serving.length > 0 && serving.every(bar => bar.parts.some(part => part.from <= t && t < part.to));
    return blocked ? { name: "blocked", hue: stateHues.timeBlocked } : { name: "working", hue: stateHues.timeWorking };
  };
}

// sharesOf returns the states of a record. One that has none may still split its utilization.
function sharesOf(record) {
  const stated = record.roles.flatMap((role, i) => stateHues[role] ?
    { role, name: inWords(record.figures[i]).replace(/^time /, ""), value: record.values[i], text: record.texts[i] } : []);
  if (stated.length > 0 || valueOf(record, "working") == null) return stated;
  const unused = 1 - valueOf(record, "utilization"), own = (name, role) => ({ role, name, value: valueOf(record, name), text: textOf(record, name) });
  return [own("working", "timeWorking"), own("blocked", "timeBlocked"), { role: "timeIdle", name: "not in use", value: unused, text: (100 * unused).toFixed(1) + "%" }];
}

function statesSection() {
  const rows = report.records.map(record => ({ record, shares: sharesOf(record).filter(part => part.value > 0) })).filter(row => row.shares.length > 0);
  if (rows.length === 0) return null;
  const order = Object.keys(stateHues), all = [...grouped(rows.flatMap(row => row.shares), part => part.name).values()].map(([first]) => first);
  all.sort((a, b) => order.indexOf(a.role) - order.indexOf(b.role));
  const named = all.filter(state => state.role === "timeNamed"), hueOf = state => namedHues[named.indexOf(state) % namedHues.length] ?? stateHues[state.role];
  const partsOf = ({ shares }) => all.map(state => shares.find(part => part.name === state.name));
  const words = row => partsOf(row).filter(Boolean).map(part => `${part.name} ${part.text}`);
  const table = () => [["resource", ...all.map(state => state.name)], ...rows.map(row => [distinctName(row.record), ...partsOf(row).map(part => part ?? 0)])];

  const bars = rows.map(row => el("div.stacked", {}, partsOf(row).map((part, i) => part &&
    el("i", { class: hueOf(all[i]), style: `width: ${100 * part.value}%; background: var(--${hueOf(all[i])})` }, part.value >= 0.12 && el("span", {}, part.name + " "), part.value >= 0.12 && part.text))));
  const chart = el("div.states", {}, rows.map((row, i) => [el("span", {}, distinctName(row.record)), bars[i]]));
  explorable(chart, "The share of each resource's time in each state", {
    at: (_, y) => Math.max(0, bars.findLastIndex(bar => bar.offsetTop <= y)),
    step: (...move) => {
      const i = stepAmong(() => rows.length)(...move);
      bars[i].scrollIntoView({ block: "nearest" });
      return i;
    },
    spot: i => ({ text: [rows[i].record.name, ...words(rows[i])].join("\n"), x: bars[i].offsetLeft, y: bars[i].offsetTop, width: bars[i].offsetWidth, height: bars[i].offsetHeight }),
  });
  return el("div.card", {}, chartFigure("figure", "the states of the resources", table, key(all.map(state => [state.name, hueOf(state)])), el("div.scroll", { tabindex: -1 }, chart)));
}
