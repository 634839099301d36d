// Reading and zooming a chart, by mouse, touch or keyboard.
"use strict";

const tip = document.body.appendChild(el("div.tip", { hidden: "" }));
const spotlight = document.body.appendChild(el("div.spotlight", { hidden: "" }));
const spoken = document.body.appendChild(el("div.unseen", { role: "status" }));
addEventListener("scroll", () => showSpot(), { passive: true });

// showSpot lights a part of a box, {x, y, width, height}, and shows its text. With no spot it hides both.
function showSpot(box, spot) {
  [spotlight.hidden, tip.hidden] = [!spot, !spot?.text];
  if (!spot) return;
  const { left, top } = box.getBoundingClientRect(), x = left + spot.x, y = top + spot.y;
  spotlight.style = `left: ${x}px; top: ${y}px; width: ${Math.max(2, spot.width)}px; height: ${spot.height}px`;
  tip.textContent = spot.text ?? "";
  tip.style.left = clamp(x + spot.width / 2 - tip.offsetWidth / 2, 4, root.clientWidth - tip.offsetWidth - 4) + "px";
  tip.style.top = Math.max(4, y - tip.offsetHeight - 6) + "px";
}

const placeIn = (box, event) => (({ left, top }) => [event.clientX - left, event.clientY - top])(box.getBoundingClientRect());
const arrowKeys = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1], Home: [-Infinity, 0], End: [Infinity, 0] };

// explorable lets a chart's items be read. The reader finds one with at(x, y), or with
// step(item, dx, dy) from another or from null, and spot(item) gives its place and text.
// A chart over time also has frame(), which returns {left, width, from, to}.
function explorable(box, label, reader) {
  let item = null, spot = null;
  function point(found) {
    [item, spot] = [found, found == null ? null : reader.spot(found)];
    showSpot(box, spot);
  }
  const follow = event => point(reader.at(...placeIn(box, event)));
  const help = "Arrow keys read its values." + (reader.frame ? " Plus and minus zoom, 0 resets, Shift and an arrow moves, and Enter sets the time." : "");
  fill(box, {
    tabindex: 0, role: "application", "aria-roledescription": "chart", "aria-label": label, "aria-description": help,
    pointerdown: follow, pointermove: follow, blur: () => point(null),
    pointerleave: event => event.pointerType === "mouse" && point(null),
    keydown(event) {
      if (event.key === "Escape") point(null);
      if (!arrowKeys[event.key] || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      point(reader.step(item, ...arrowKeys[event.key]));
      spoken.textContent = spot?.text ?? "";
    },
  }, []);
  if (reader.frame) {
    zoomable(box, reader.frame, () => spot?.time);
    on("zoom", () => item != null && point(null));
  }
  return box;
}

// stepAmong is a reader's step where the items are the numbers below count().
const stepAmong = count => (i, dx, dy) => count() > 0 ? clamp((i ?? (dx + dy > 0 ? -1 : count())) + dx + dy, 0, count() - 1) : null;

// zoomable has a drag choose a period, two fingers stretch it, and a tap set the playback's time.
function zoomable(box, frame, timeInFocus) {
  const fingers = new Map();
  const timeAt = x => (({ left, width, from, to }) => from + (to - from) * clamp((x - left) / width, 0, 1))(frame());
  const pan = share => (({ from, to }) => zoomTo(from + share * (to - from), to + share * (to - from)))(frame());
  function pinch([a, b]) {
    const { left, width } = frame(), perPixel = (b.time - a.time) / (b.x - a.x), from = a.time - (a.x - left) * perPixel;
    a.pinches = b.pinches = true;
    if (perPixel > 0 && perPixel < Infinity) zoomTo(from, from + width * perPixel);
  }
  const keys = {
    "+": () => zoomBy(0.5, frame(), timeInFocus()), "=": () => keys["+"](), "-": () => zoomBy(2, frame(), timeInFocus()), 0: resetZoom,
    Enter: () => jumpTo(timeInFocus() ?? view.now),
  };
  const shifted = { ArrowLeft: () => pan(-0.5), ArrowRight: () => pan(0.5) };
  function jumpTo(t) {
    goTo(t);
    announce("rest");
  }
  fill(box, {
    pointerdown(event) {
      const [x] = placeIn(box, event);
      if (event.button > 0 || !frame()) return;
      fingers.set(event.pointerId, { start: x, x, time: timeAt(x) });
      box.setPointerCapture(event.pointerId);
    },
    pointermove(event) {
      const finger = fingers.get(event.pointerId);
      if (!finger) return;
      [finger.x] = placeIn(box, event);
      const width = Math.abs(finger.x - finger.start);
      if (fingers.size > 1) pinch([...fingers.values()]);
      else if (width > 8 && !finger.pinches) showSpot(box, { x: Math.min(finger.x, finger.start), y: 0, width, height: box.clientHeight });
    },
    pointerup(event) {
      const finger = fingers.get(event.pointerId);
      if (!finger || finger.pinches) return;
      if (Math.abs(finger.x - finger.start) <= 8) return jumpTo(finger.time);
      const ends = [finger.time, timeAt(finger.x)];
      showSpot();
      if (ends[0] !== ends[1]) zoomTo(smallest(ends), largest(ends));
    },
    lostpointercapture: event => fingers.delete(event.pointerId),
    dblclick: resetZoom,
    wheel(event) {
      const zooms = event.ctrlKey || event.metaKey;
      if (!zooms && Math.abs(event.deltaX) <= Math.abs(event.deltaY)) return;
      event.preventDefault();
      if (zooms) zoomBy(Math.exp(clamp(event.deltaY, -50, 50) / 100), frame(), timeAt(placeIn(box, event)[0]));
      else pan(event.deltaX / frame().width);
    },
    keydown(event) {
      const act = event.shiftKey && shifted[event.key] || keys[event.key];
      if (!act || event.ctrlKey || event.metaKey || event.altKey || !frame()) return;
      event.preventDefault();
      act();
    },
  }, []);
}
