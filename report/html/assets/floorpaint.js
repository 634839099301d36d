// Paints the floor. A plan is {width, height, at(x, y), palette, boxes}, in CSS pixels.
"use strict";

const spotWidth = 74, spotHeight = 38, floorMargin = 24;

// roomySide returns 1 if fewer paths leave a place upwards than downwards, and otherwise -1.
function roomySide({ x, y }, middle) {
  const heads = floor.shapes.filter(({ form }) => form !== "spot" && form !== "landmark").flatMap(({ ends: [x1, y1, x2, y2] }) =>
    x1 === x && y1 === y ? [[x2 - x, y2 - y]] : x2 === x && y2 === y ? [[x1 - x, y1 - y]] : []);
  const crowding = side => heads.filter(([dx, dy]) => side * dy > Math.abs(dx) / 4).length;
  return Math.sign(crowding(-1) - crowding(1)) || (y > middle ? 1 : -1);
}

// floorPlan scales the floor to a width, with y upwards. A narrow one is stretched, to make room
// for the stations. Each has the first free position above or below its place.
function floorPlan(spots, width) {
  const { left, right, bottom, top } = floorBounds(), scaleOfBoxes = clamp(width / 700, 0.72, 1), [w, h] = [spotWidth * scaleOfBoxes, spotHeight * scaleOfBoxes];
  const scale = Math.min((width - w - floorMargin) / (right - left || 1e-9), clamp(0.5 * innerHeight, 240, 480) / (top - bottom || 1e-9), 1e6);
  const stretch = spots.length > 0 && right > left ? clamp(Math.floor((width - w - floorMargin) / (right - left) / scale), 1, 3) : 1;
  const raw = (x, y) => [width / 2 + stretch * scale * (x - (left + right) / 2), scale * (top - y)], boxes = [];
  for (const spot of spots) {
    const [px, py] = raw(spot.x, spot.y), side = roomySide(spot, (top + bottom) / 2);
    const box = { spot, x: px - w / 2, y: side > 0 ? py - 26 - h : py + 28, width: w, height: h };
    const beside = boxes.filter(other => Math.abs(other.x - box.x) < w);
    while (beside.some(other => Math.abs(other.y - box.y) < h + 3)) box.y -= side * (h + 6) / 2;
    boxes.push(box);
  }
  const highest = smallest([0, ...boxes.map(box => box.y + 14)]) - floorMargin, lowest = largest([scale * (top - bottom) + 10, ...boxes.map(box => box.y + h - 14)]) + floorMargin;
  for (const box of boxes) box.y -= highest;
  const palette = Object.fromEntries(["card", "page", "soft", "grid", "rule", ...Object.values(stateHues), ...entityHues].map(name => [name, colour(name)]));
  return { width, height: Math.ceil(lowest - highest), boxes, palette, stretch, at: (x, y) => (([px, py]) => [px, py - highest])(raw(x, y)) };
}

function arrowHead(ctx, [x1, y1], [x2, y2]) {
  const angle = Math.atan2(y2 - y1, x2 - x1), [x, y] = [(x1 + x2) / 2, (y1 + y2) / 2];
  strokeThrough(ctx, [2.5, null, -2.5].map(turn => turn ? [x + 6 * Math.cos(angle + turn), y + 6 * Math.sin(angle + turn)] : [x, y]));
}

// paintGround draws what never changes: paths, belts and places.
function paintGround(ctx, { at, palette }) {
  const landmarks = floor.shapes.filter(shape => shape.form === "landmark"), taken = [];
  ctx.lineCap = "round";
  for (const { form, ends } of floor.shapes) {
    const [a, b] = [at(...ends), at(...ends.slice(2))];
    if (form === "spot" || form === "landmark") continue;
    Object.assign(ctx, form === "belt" ? { strokeStyle: palette.idle, lineWidth: 14 } : { strokeStyle: palette.rule, lineWidth: 5 });
    strokeThrough(ctx, [a, b]);
    Object.assign(ctx, { strokeStyle: palette.soft, lineWidth: 1.5 });
    if (form !== "path") arrowHead(ctx, a, b);
  }
  Object.assign(ctx, { fillStyle: palette.soft, textAlign: "center" });
  for (const { ends, label } of landmarks) {
    const [x, y] = at(...ends), text = shortenInside(label ?? "", 18), half = ctx.measureText(text).width / 2 + 2;
    dot(ctx, x, y, 2.5);
    const dy = [18, -16].find(dy => !taken.some(other => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y - dy) < 12));
    if (dy == null || landmarks.length > 200) continue;
    taken.push({ x, y: y + dy, half });
    ctx.fillText(text, x, y + dy);
  }
}

function paintSpot(ctx, { spot, x, y, width, height }, palette) {
  const { hue, full, waiting, words } = spot.look(view.now), small = height < spotHeight;
  const shape = (top, tall) => (ctx.beginPath(), ctx.roundRect(x, top, width, tall, 5));
  shape(y, height);
  Object.assign(ctx, { fillStyle: palette.card, strokeStyle: palette[full == null ? hue : "green"], lineWidth: 2, textAlign: "center" });
  ctx.fill();
  ctx.stroke();
  shape(y + height * (1 - (full ?? 1)), height * (full ?? 1));
  ctx.fillStyle = ctx.strokeStyle + "55";
  ctx.fill();
  ctx.fillStyle = palette.ink;
  ctx.font = `600 ${small ? 9 : 11}px system-ui, sans-serif`;
  ctx.fillText(shortenInside(spot.station.name, 12), x + width / 2, y + 0.3 * height, width - 6);
  ctx.font = `${small ? 9 : 11}px system-ui, sans-serif`;
  ctx.fillText(words.at(-1) ?? "", x + width / 2, y + 0.72 * height, width - 6);
  if (!(waiting >= 0.5)) return;
  ctx.fillStyle = palette.orange;
  dot(ctx, x + width - 2, y + 1, 8);
  ctx.fillStyle = "#111";
  ctx.fillText(number(Math.round(waiting), 2, "compact"), x + width - 2, y + 1.5, 14);
}

// placeThings gives each thing its pixel. Those that stand at one point are set side by side.
function placeThings(things, { at }) {
  const crowds = new Map();
  for (const thing of things) {
    [thing.px, thing.py] = at(thing.x, thing.y);
    if (thing.moves) continue;
    const point = Math.round(thing.px) + 1e4 * Math.round(thing.py), before = crowds.get(point) ?? 0;
    crowds.set(point, before + 1);
    const gap = thing.track.vehicle ? 17 : 10;
    thing.px += gap * (before % 6);
    thing.py -= gap * Math.min(5, Math.floor(before / 6));
  }
  return things;
}

// paintThings fills one path for each colour, which is far quicker than one for each thing.
function paintThings(ctx, things, palette) {
  ctx.beginPath();
  for (const { track, px, py } of things) if (track.vehicle) ctx.rect(px - 7, py - 7, 14, 14);
  Object.assign(ctx, { fillStyle: palette.card, strokeStyle: palette.blue, lineWidth: 2.5 });
  ctx.fill();
  ctx.stroke();
  const entities = things.filter(thing => thing.track.name ?? thing.load);
  for (const [hue, own] of grouped(entities, ({ track, load }) => load ? familyHue(load) : track.hue ??= familyHue(track.name))) {
    ctx.beginPath();
    for (const { px, py } of own) {
      ctx.moveTo(px + 4, py);
      ctx.arc(px, py, 4, 0, 2 * Math.PI);
    }
    ctx.fillStyle = palette[hue];
    ctx.fill();
  }
}
