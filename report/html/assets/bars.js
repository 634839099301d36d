// A chart of rows of bars over the window, which the timeline and the Gantt chart both are.
// A row is {name, bars}, and its bars are in order. A bar is {from, to, hue, inset, labels,
// what, parts}: the first label that fits is drawn, and the parts are stretches of another hue.
"use strict";

const rowHeight = 20, axisHeight = 24, mostRows = 20, sheetRows = 44;

const barsBetween = ({ bars, starts }, from, to) => bars.slice(Math.max(0, lastAtMost(starts, from)), lastAtMost(starts, to) + 1).filter(bar => bar.to > from && bar.from < to);

// legibleLength is a stretch of the window that is short enough for its bars to be told apart.
function legibleLength() {
  const later = lanes.map(lane => lane.edges[0]).filter(t => t > detail.from);
  const ends = [later[mostRows - 4], ...lanes.map(lane => lane.edges[innerWidth < 600 ? 12 : 30])].filter(t => t > detail.from);
  const whole = detail.to - detail.from, firstEvent = smallest(lanes.map(lane => lane.edges.find(t => t > detail.from)));
  const busy = smallest(ends) - firstEvent;
  return busy > 0 && busy < whole ? Math.min(whole, clock.ticks(0, 1.2 * busy, 8).at(-1)) : whole;
}

// barsPeriod is the period in view. Until the reader zooms, it is the stretch that playback is in.
function barsPeriod(length) {
  if (view.period) return view.period;
  const from = Math.min(detail.from + length * Math.max(0, Math.floor((view.now - detail.from) / length)), detail.to - length);
  return { from, to: from + length };
}

function paintRow(ctx, row, y, { x, from, to, left, width, palette }) {
  for (const bar of barsBetween(row, from, to)) {
    const start = Math.max(left, x(bar.from)), length = Math.min(left + width, x(bar.to)) - start, inset = bar.inset ?? 2;
    const end = start + Math.max(0.5, length > 5 ? length - 1 : length);
    for (const part of [bar, ...bar.parts ?? []]) {
      const partStart = Math.max(start, x(part.from)), partEnd = part === bar ? end : Math.min(end, x(part.to));
      ctx.fillStyle = palette[part.hue];
      if (partEnd > partStart) ctx.fillRect(partStart, y + inset, partEnd - partStart, rowHeight - 2 * inset);
    }
    const label = length > 24 && inset === 2 && bar.labels?.find(text => text && ctx.measureText(text).width < length - 8);
    if (!label) continue;
    const under = bar.parts?.findLast(part => x(part.from) <= start + 16 && x(part.to) > start + 16) ?? bar;
    ctx.fillStyle = { blue: palette.card, ink: palette.card, idle: palette.ink }[under.hue] ?? "#111";
    ctx.fillText(label, start + 4, y + rowHeight / 2 + 0.5);
  }
}

// paintRows draws the axis, and below it the rows that a scroll of so many pixels leaves in view.
function paintRows(canvas, rows, scroll, height, frame) {
  const { left, width, from, to, x, palette } = frame, ctx = sized(canvas, left + width, height), marks = timeTicks(from, to, width);
  ctx.fillStyle = palette.grid;
  for (const { t } of marks) ctx.fillRect(Math.round(x(t)), 0, 1, height);
  for (const [a, b] of [[from, detail.from], [detail.to, to]].filter(([a, b]) => a < b)) {
    const start = Math.max(left, x(a)), length = Math.min(left + width, x(b)) - start;
    ctx.fillStyle = palette.grid;
    ctx.fillRect(start, 0, length, height);
    ctx.fillStyle = palette.soft;
    if (length > 130) ctx.fillText("not kept event by event", start + 6, axisHeight + rowHeight / 2);
  }
  const first = Math.floor(scroll / rowHeight), fits = Math.floor((left - 6) / 6);
  rows.slice(first, first + Math.ceil(height / rowHeight)).forEach((row, i) => {
    const y = axisHeight + rowHeight * (first + i) - scroll;
    ctx.fillStyle = palette.ink;
    ctx.fillText(shortenInside(row.name, fits), 0, y + rowHeight / 2, left - 6);
    paintRow(ctx, row, y, frame);
  });
  ctx.fillStyle = palette.card;
  ctx.fillRect(0, 0, left + width, axisHeight - 2);
  ctx.fillStyle = palette.soft;
  ctx.fillText(clock.suffix.trim(), 0, 10, left - 14);
  ctx.textAlign = "center";
  for (const { t, label } of marks) if (x(t) + ctx.measureText(label).width / 2 < left + width) ctx.fillText(label, x(t), 10);
}

// barsReader finds items that are {row, bar}. Up and down keep the time, and left and right the row.
function barsReader(box, shown) {
  const top = row => axisHeight + rowHeight * shown().rows.indexOf(row) - box.scrollTop;
  const inView = row => barsBetween(row, shown().from, shown().to);
  return {
    frame: shown,
    at(across, down) {
      const { rows, left, width, from, to } = shown(), t = from + (to - from) * (across - left) / width;
      const row = down > axisHeight && across >= left && rows[Math.floor((down + box.scrollTop - axisHeight) / rowHeight)];
      const bar = row && row.bars[lastAtMost(row.starts, t)];
      return bar && t < bar.to ? { row, bar } : null;
    },
    step(item, dx, dy) {
      const rows = shown().rows.filter(row => inView(row).length > 0);
      if (rows.length === 0) return null;
      const row = rows[clamp(rows.indexOf(item?.row) + dy, 0, rows.length - 1)], bars = inView(row);
      const i = row === item?.row ? bars.indexOf(item.bar) + dx : bars.findIndex(bar => bar.to > (item?.bar.from ?? view.now));
      box.scrollTop += top(row) - clamp(top(row), axisHeight, box.clientHeight - rowHeight);
      return { row, bar: bars[clamp(i, 0, bars.length - 1)] };
    },
    spot({ row, bar }) {
      const { x, from, to } = shown(), start = Math.max(from, bar.from);
      const cut = bar.from <= detail.from && detail.from > 0 || bar.to >= detail.to ? " or more" : "";
      const text = `${row.name}\n${bar.what}\n${between(bar.from, bar.to)}\n${duration(bar.to - bar.from)}${cut}`;
      return { text, time: start, x: x(start), y: top(row), width: x(Math.min(to, bar.to)) - x(start), height: rowHeight };
    },
  };
}

// barsFigure draws the rows that present(row, period) accepts.
function barsFigure(title, heading, allRows, legend, present) {
  for (const row of allRows) row.starts = row.bars.map(bar => bar.from);
  const length = legibleLength(), longestName = largest(allRows.map(row => row.name.length));
  const rowsIn = period => allRows.filter(row => present(row, period));
  let shown = null;
  const canvas = el("canvas"), spacer = el("div"), sheets = el("div.sheets");
  const paint = () => paintRows(canvas, shown.rows, box.scrollTop, box.clientHeight, shown);
  const box = el("div.lanes", { tabindex: -1, scroll: paint, style: `height: ${axisHeight + rowHeight * Math.min(allRows.length, mostRows) + 2}px` }, canvas, spacer);
  const [mark, placeMark] = timeMark(() => shown), holder = el("div.bars", {}, box, sheets, mark);
  const caption = el("output.note.period"), position = el("input", {
    type: "range", step: "any", "aria-label": `Start of the period in view of ${title}`, input: () => zoomTo(position.valueAsNumber, position.valueAsNumber + shown.to - shown.from),
  });

  drawing(holder, "zoom clock", room => {
    const { from, to } = barsPeriod(length), rows = rowsIn({ from, to }), whole = isWhole(holder);
    spacer.style.height = Math.max(0, axisHeight + rowHeight * rows.length - box.clientHeight) + "px";
    const across = whole ? room : box.clientWidth, left = Math.min(across / 3, 10 + 6.5 * longestName), width = across - left;
    const palette = Object.fromEntries(["card", "grid", "soft", "ink", ...legend.map(([, hue]) => hue)].map(name => [name, colour(name)]));
    shown = { rows, from, to, left, width, palette, x: t => left + width * (t - from) / (to - from) };
    sheets.replaceChildren();
    for (let first = 0; whole && first < Math.max(1, rows.length); first += sheetRows) {
      const part = rows.slice(first, first + sheetRows);
      paintRows(sheets.appendChild(el("canvas")), part, 0, axisHeight + rowHeight * part.length, shown);
    }
    if (!whole) paint();
    Object.assign(position, { min: detail.from, max: detail.to - (to - from), value: from, disabled: to - from >= detail.to - detail.from });
    caption.textContent = between(from, to) + (rows.length > mostRows && !whole ? `. Scroll for all ${number(rows.length)} rows.` : "");
    placeMark();
  });
  on("now", () => shown && barsPeriod(length).from !== shown.from && outdate((_, other) => other === holder));
  explorable(canvas, title, barsReader(box, () => shown));

  function rows() {
    const { from, to } = barsPeriod(length), time = t => ({ text: instant(t), value: t });
    return [[heading, "what", { text: "from", value: `from (${report.unit})` }, "to"],
      ...rowsIn({ from, to }).flatMap(row => barsBetween(row, from, to).map(bar => [row.name, bar.what, time(bar.from), time(bar.to)]))];
  }
  const zoom = factor => () => zoomBy(factor, barsPeriod(length));
  return chartFigure("figure", title, rows, key(legend), holder, el("div.controls", {}, caption, position,
    button("+", `Zoom ${title} in`, zoom(0.5)), button("−", `Zoom ${title} out`, zoom(2)), button("All", `Show all of ${title}`, () => zoomTo(detail.from, detail.to))));
}
