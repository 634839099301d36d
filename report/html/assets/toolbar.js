// The bar that stays above a run: playing, stepping, a typed time, zoom, and how times are written.
"use strict";

const speeds = [0.2, 1, 5, 25, 125], playSeconds = 40, instantsPerSecond = 8, lullSeconds = 3;

// eventTimes returns every time in the window at which something that the page shows changes.
function eventTimes() {
  if (!detail) return [];
  const lists = [...run.stations.flatMap(station => station.series.map(series => series.times)), ...lanes.map(lane => lane.edges), run.timeline.hops.times,
    ...run.stations.map(station => station.conditions?.map(condition => condition.from) ?? [])];
  return Float64Array.from(new Set(lists.flat())).filter(t => inDetail(t)).sort();
}

// mostCrowded returns an early time at which many were waiting, for playback to open on. It
// passes over those that a lull follows, such as a night.
function mostCrowded(instants, lull) {
  const lines = run.stations.flatMap(station => seriesOf(station, "waiting") ?? []);
  const early = [...instants.slice(0, 200)].filter((t, i) => t <= detail.from + (detail.to - detail.from) / 4 && instants[i + 1] - t <= lull);
  const crowds = early.map(t => lines.reduce((sum, line) => sum + exactValue(line, t), 0));
  return early[crowds.indexOf(largest(crowds))] ?? detail?.from ?? report.from;
}

function toolbar() {
  const instants = eventTimes(), playButton = el("button.main", { id: "play", click: () => play(!view.rate) }, "Play");
  const exactPace = detail && (floorPace() ?? (detail.to - detail.from) / Math.max(playSeconds, instants.length / instantsPerSecond));
  let speed = 1, frame = 0, written = null;

  // paceNow hurries through a lull in which nothing moves.
  function paceNow() {
    const i = lastAtMost(instants, view.now), hurried = ((instants[i + 1] ?? detail.to) - instants[i]) / lullSeconds;
    return hurried > exactPace && !thingsAt(view.now).some(thing => thing.moves) ? hurried : exactPace;
  }

  // Playing stops at the end of the window, beyond which there are only means.
  function play(go) {
    cancelAnimationFrame(frame);
    playButton.textContent = go ? "Pause" : "Play";
    if (!go) {
      view.rate = 0;
      announce("now");
      return announce("rest");
    }
    if (view.now >= report.to) view.now = detail?.from ?? 0;
    const exact = inDetail(view.now) && view.now < detail.to, end = exact ? detail.to : view.now < detail?.from ? detail.from : report.to;
    let last = performance.now();
    (function step() {
      const now = performance.now();
      view.rate = speed * (exact ? paceNow() : report.to / playSeconds);
      const hurries = exact && view.rate > speed * exactPace;
      goTo(Math.min(hurries ? instants[lastAtMost(instants, view.now) + 1] ?? end : end, view.now + view.rate * Math.min(now - last, 250) / 1000));
      last = now;
      if (view.now < end) frame = requestAnimationFrame(step);
      else play(false);
    })();
  }

  function rest(t) {
    written = null;
    goTo(t);
    play(false);
  }

  // Outside the window, a step is one of the charts'.
  function step(direction) {
    const i = lastAtMost(instants, view.now), next = instants[direction > 0 ? i + 1 : instants[i] === view.now ? i - 1 : i];
    rest(inDetail(view.now) && next != null ? next : view.now + direction * run.width);
  }

  function typed() {
    const t = readTime(field.value, view.now), known = t >= 0 && t <= report.to;
    const example = clock.suffix ? clock.write(report.to / 2) : `${clock.write(report.to / 2)} or ${number(report.to / 2)}`;
    field.setCustomValidity(known ? "" : `Type a time from ${between(0, report.to)}, such as ${example}.`);
    if (field.reportValidity()) rest(t);
  }

  function sliderKey(event) {
    const direction = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    step(direction);
  }

  const field = el("input", { id: "clock", "aria-label": "Time", autocomplete: "off", focus: () => view.rate && play(false), change: typed });
  const slider = el("input", { id: "slider", type: "range", step: "any", "aria-label": "Time in the period in view", input: () => rest(slider.valueAsNumber), keydown: sliderKey });
  const reset = button("Reset", "Reset the zoom", resetZoom, "zoom-reset");
  function update() {
    const { from, to } = periodInView();
    Object.assign(slider, { min: from, max: to, value: view.now, ariaValueText: instant(view.now) });
    reset.ariaDisabled = String(!view.period);
    if (written === instant(view.now)) return; // the reader may be typing
    field.value = written = instant(view.now);
    field.setCustomValidity("");
  }
  on("now zoom clock", update);
  view.now = mostCrowded(instants, 2 * lullSeconds * exactPace);
  update();

  return el("div.controls.toolbar", { role: "group", "aria-label": "Playback and zoom" },
    playButton, button("‹", "Previous event", () => step(-1), "previous"), field, button("›", "Next event", () => step(1), "next"), slider,
    select("Speed", speeds.map(x => x + "×"), i => { speed = speeds[i]; }, 1),
    button("+", "Zoom in", () => zoomBy(0.5, periodInView()), "zoom-in"), button("−", "Zoom out", () => zoomBy(2, periodInView()), "zoom-out"), reset,
    clocks.length > 1 && select("Show times in", clocks.map(({ name }) => name), i => {
      clock = clocks[i];
      announce("clock");
    }));
}
