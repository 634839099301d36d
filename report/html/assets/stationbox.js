// A box of the flow diagram, with what is in use and who waits.
"use strict";

const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: "600 13px system-ui, sans-serif" });

const widthOf = text => ruler.measureText(text).width;

// fitted shortens a title to a width in pixels. It keeps the part that tells it from the others.
function fitted(title, width, others) {
  const letters = [...title], sharedWith = other => [...other].findIndex((letter, i) => letter !== letters[i]);
  const shared = largest([0, ...others.filter(other => other !== title).map(other => sharedWith(other + "\n"))]);
  const word = letters.lastIndexOf(" ", shared) + 1, own = letters.slice(Math.max(word, shared - 4)).join("");
  const cut = n => shared < n - 2 || letters.length <= n ? shorten(title, n) : shorten(shorten(title, Math.max(n >> 1, n - [...own].length)) + own, n);
  let n = 40;
  while (n > 4 && widthOf(cut(n)) > width) n--;
  return cut(n);
}

// inLine returns how many of one name of entity are in a station's lines, and how many of those as servers.
function inLine(station, kind) {
  const index = run.stations.indexOf(station), there = lanes.filter(lane => lane.kind === kind).map(lane => [lane, spanAt(lane, view.now)])
    .filter(([lane, i]) => lane.stations[i] === index).map(([lane, i]) => lane.states[i]);
  return [there.filter(state => state === isWaiting || station.serves).length, there.filter(state => state === isIdle).length];
}

// stationBox returns a station's drawing, and how to bring it up to the playback's time.
// Its line is that of one name of entity, if kind is set and the window can tell.
function stationBox({ station, width, height }, names, kind) {
  const inner = width - 20, dotCount = Math.floor(inner / 10);
  const use = seriesOf(station, "busy") ?? seriesOf(station, "level"), line = seriesOf(station, "waiting"), capacity = drawnCapacity(station, use ?? line);
  const useText = svg("text", { class: "detail use", x: 10, y: 36 }), lineText = svg("text", { class: "detail line", x: 10, y: 63 });
  const bar = use && svg("rect", { x: 10, y: 41, height: 7, rx: 2, width: 0, fill: `var(--${hues[use.role]})` });
  const dots = Array.from({ length: line ? dotCount : 0 }, (_, i) => svg("circle", { cx: 14 + 10 * i, cy: 73, r: 4 }));
  const full = use && Math.max(1, largest(use.high));
  const perDot = line ? Math.max(1, Math.ceil(largest(line.high) / dotCount)) : 1;
  const drawing = [
    svg("title", {}, `${station.kind} ${station.name}`),
    svg("rect", { class: "box", width, height, rx: 8 }), svg("text", { class: "title", x: 10, y: 19 }, fitted(station.name, inner, names)),
    use && svg("rect", { class: "track", x: 10, y: 41, width: inner, height: 7, rx: 2 }), bar, useText, lineText, dots,
    perDot > 1 && svg("text", { class: "detail", x: width - 8, y: 63, "text-anchor": "end" }, "●=" + number(perDot, 2, "compact")),
  ];
  useText.textContent = station.kind + (capacity && !use ? ` for ${number(station.capacity)}` : "");
  return [drawing, () => {
    if (use) {
      useText.textContent = `${number(valueNow(use), 3)}${capacity ? " of " + number(valueNow(capacity), 3) : ""} ${use.role === "level" ? station.label ?? "" : roleLabel(station, use.role)}`;
      bar.setAttribute("width", inner * clamp(valueNow(use) / (capacity ? valueNow(capacity) || 1 : full), 0, 1));
    }
    if (line) {
      const ofKind = kind != null && !station.items && inDetail(view.now) && !run.timeline.crowded;
      const [waiting, idle] = ofKind ? inLine(station, kind) : [valueNow(line)];
      lineText.textContent = `${number(waiting, 3, "compact")} ${roleLabel(station, "waiting")}${idle ? `, ${number(idle)} idle` : kind != null && !ofKind ? " in all" : ""}`;
      dots.forEach((dot, i) => dot.setAttribute("fill", i < Math.ceil(waiting / perDot - 0.25 / perDot) ? "var(--orange)" : "var(--grid)"));
    }
  }];
}
