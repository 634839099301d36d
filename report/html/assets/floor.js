// The floor of a model that has a layout, at the playback's time.
"use strict";

function floorSection() {
  if (!floor || !(report.to > 0)) return null;
  const spots = floorSpots(), ground = el("canvas"), canvas = el("canvas"), box = el("div.floor", {}, ground, canvas);
  const remark = el("p.note");
  let plan = null, ctx, things = [];

  function paint() {
    ctx.clearRect(0, 0, plan.width, plan.height);
    things = placeThings(thingsAt(view.now), plan);
    for (const spot of plan.boxes) paintSpot(ctx, spot, plan.palette);
    paintThings(ctx, things, plan.palette);
  }
  drawing(box, "layout", width => {
    plan = floorPlan(spots, width);
    paintGround(sized(ground, width, plan.height), plan);
    ctx = sized(canvas, width, plan.height);
    remark.textContent = (spots.length > 0 ? "A number on a corner counts those who wait there." : "") + (plan.stretch > 1 ? ` The floor is drawn ${plan.stretch} times as wide as it is.` : "");
    paint();
  });
  on("now", () => plan && isNear(box) && paint());

  const spotWords = spot => (({ words, waiting }) => [...words, waiting > 0 && `${number(waiting, 3)} waiting`].filter(Boolean).join(", "))(spot.look(view.now));
  const where = ({ x, y }) => `at ${number(x, 6)}, ${number(y, 6)}`;
  const items = () => [
    ...plan?.boxes.map(({ spot, ...place }) => ({ ...place, text: `${spot.station.name}\n${spotWords(spot)}` })) ?? [],
    ...things.map(thing => ({ x: thing.px - 9, y: thing.py - 9, width: 18, height: 18, text: `${thingName(thing)}\n${thingState(thing)}\n${where(thing)}` })),
  ];
  explorable(box, "The floor", {
    at(x, y) {
      const i = items().findLastIndex(item => x >= item.x && x <= item.x + item.width && y >= item.y && y <= item.y + item.height);
      return i < 0 ? null : i;
    },
    step: stepAmong(() => items().length), spot: i => items()[i],
  });

  const rows = () => [["what", "x", "y", "state"], ...spots.map(spot => [spot.station.name, spot.x, spot.y, spotWords(spot)]),
    ...thingsAt(view.now).map(thing => [thingName(thing), thing.x, thing.y, thingState(thing)])];
  const conditions = spots.flatMap(spot => conditionsOf(spot.station)), usual = spots.length > 0 ? ["timeWorking", "timeBlocked", "timeIdle"] : [];
  const legend = [
    ...movers.some(track => track.vehicle) ? [["vehicle", "blue", "hollow"]] : [], ...families.slice(0, 10).map(name => [name, familyHue(name), "round"]),
    ...usual.map(role => [role.slice(4).toLowerCase(), stateHues[role]]), ...[...grouped(conditions, ({ name }) => name)].map(([name, [{ hue }]]) => [name, hue]),
  ];
  return el("div.card", {}, chartFigure("figure", "the floor", rows, key(legend), box, momentNote("so nothing that moves is shown, and values"),
    remark, floor.omitted > 0 && note(`${number(floor.omitted)} more places and paths are not drawn.`)), windowNote());
}
