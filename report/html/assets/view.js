// What all the charts of a run share: the period in view, the playback's time, and the window of detail.
"use strict";

// period is null until the reader zooms. rate is the model time that a second plays, or 0 at rest.
const view = { period: null, now: 0, rate: 0 };
const detail = run?.window.to > run?.window.from ? run.window : null;
const inDetail = (from, to = from) => detail != null && from >= detail.from && to <= detail.to;
const periodInView = () => view.period ?? { from: 0, to: report.to };

function zoomTo(from, to) {
  const length = clamp(to - from, report.to * 1e-10, report.to), start = clamp(from, 0, report.to - length);
  view.period = { from: start, to: Math.min(report.to, start + length) };
  announce("zoom");
}

// zoomBy keeps the time `about` where it is, or else the playback's if that is in view.
function zoomBy(factor, { from, to }, about = view.now >= from && view.now <= to ? view.now : (from + to) / 2) {
  zoomTo(about - (about - from) * factor, about + (to - about) * factor);
}

function resetZoom() {
  view.period = null;
  announce("zoom");
}

// goTo moves playback, and a zoomed view follows it.
function goTo(t) {
  view.now = clamp(t, 0, report.to);
  const { from, to } = periodInView(), lead = (to - from) / 10;
  if (view.now < from || view.now > to) zoomTo(view.now - lead, view.now + 9 * lead);
  announce("now");
}

// valueNow is exact inside the window, and elsewhere the mean of a step of the charts.
function valueNow(series) {
  if (!inDetail(view.now)) return series.mean[Math.min(series.mean.length - 1, Math.floor(view.now / run.width))] ?? 0;
  return exactValue(series, view.now);
}

function exactValue({ times, values, rates, most }, t) {
  const i = Math.max(0, lastAtMost(times, t));
  return rates ? clamp(values[i] + rates[i] * (t - times[i]), 0, most) : values[i] ?? 0;
}

// timeMark returns the line that marks the playback's time in a chart, and the function that places it.
function timeMark(frame) {
  const mark = el("div.mark");
  function place() {
    const { left, width, from, to } = frame() ?? {};
    mark.hidden = !(view.now >= from && view.now <= to);
    if (!mark.hidden) mark.style.transform = `translateX(${left + width * (view.now - from) / (to - from)}px)`;
  }
  on("now", () => isNear(mark.parentNode) && place());
  return [mark, place];
}

// wantedWindow is what the reader seems to want in detail: the period in view, or from the playback's time on, or what comes next.
function wantedWindow() {
  const { from, to } = view.period ?? detail ?? periodInView(), grain = 10 ** Math.floor(Math.log10((to - from) / 100));
  const plain = (t, round = Math.floor) => String(+(grain * round(t / grain)).toPrecision(15));
  if (view.period && !inDetail(from, to)) return [plain(from), plain(to, Math.ceil)];
  return [plain(!inDetail(view.now) && view.now < report.to ? view.now : detail?.to < report.to ? detail.to : 0)];
}

// windowNote says which part of the run is kept event by event, and how to get another.
function windowNote(open = false) {
  if (inDetail(0, report.to)) return null;
  const kept = () => detail ? `Only a part of the run is kept event by event: ${between(detail.from, detail.to)}.` :
    "No part of the run is kept event by event, since it ended before the window began.";
  return el("details.part", { open: open ? "" : null }, live(el("summary.note"), "clock", kept), live(el("div"), "zoom clock rest", () => {
    const ends = wantedWindow();
    return [note(`To follow ${ends[1] ? "the period in view" : `the run from ${instant(+ends[0])}`}:`),
      commandLine(data.rerun ? `${data.rerun} --html detail.html --html-window ${ends.join("..")}` : `html.Record(sim, html.Window(${ends[0]}, ${ends[1] ?? "math.Inf(1)"}))`)];
  }));
}
