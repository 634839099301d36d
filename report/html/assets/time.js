// How model time is written and read: as a number of some unit, in days and hours, or as a date.
"use strict";

const unitSeconds = report?.seconds ?? 0; // 0 if the model has no unit
const secondsIn = { w: 604800, d: 86400, h: 3600, m: 60, s: 1, ms: 1e-3 };
const roundSeconds = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, ...[1, 2, 3, 6, 12, 24, 48, 168, 336, 672].map(hours => 3600 * hours)];

// secondTicks is ticks for seconds, which are round at minutes, hours and days.
function secondTicks(low, high, count, origin = 0) {
  const rough = (high - low) / count, step = roundSeconds.find(s => s >= rough);
  if (rough < 1) return ticks(low, high, count);
  if (!step) return ticks(low / secondsIn.d, high / secondsIn.d, count).map(days => days * secondsIn.d);
  const first = Math.ceil((low - origin) / step);
  return Array.from({ length: Math.floor((high - origin) / step) - first + 1 }, (_, i) => origin + (first + i) * step);
}

// elapsed writes a time as "20d 16h 5m", down to the part that a hundredth of `fine` needs.
function elapsed(t, fine = 1) {
  const least = fine * unitSeconds / 100, grain = least >= 60 ? 60 : Math.min(1, 10 ** Math.ceil(Math.log10(least)));
  let left = Math.round(t * unitSeconds / grain) * grain;
  const parts = ["d", "h", "m"].map(unit => {
    const whole = Math.floor(left / secondsIn[unit] + 1e-12);
    left -= whole * secondsIn[unit];
    return whole && whole + unit;
  });
  return [...parts, left > grain / 2 && +left.toFixed(9) + "s"].filter(Boolean).join(" ") || "0";
}

// readElapsed reads "20d 16h" or "1.5 hours". It returns NaN for anything else.
function readElapsed(text) {
  const part = /([\d.]+)\s*(ms|w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)(?![a-z])\s*/gi;
  if (!unitSeconds || !text || text.replace(part, "")) return NaN;
  return [...text.toLowerCase().matchAll(part)].reduce((sum, [, x, unit]) => sum + x * (secondsIn[unit] ?? secondsIn[unit[0]]), 0) / unitSeconds;
}

// A clock writes a time, and finds the round ones in a period. `per` is the model time in a bare number.
function numberClock(unit, per) {
  return {
    name: unit, per, axis: unit === "time units" ? "model time" : `time (${unit})`,
    write: (t, fine = t) => number(t / per, clamp(5 + Math.ceil(Math.log10(t / fine) || 0), 6, 15)),
    suffix: " " + unit, ticks: (from, to, count) => ticks(from / per, to / per, count).map(x => x * per), label: t => tickLabel(t / per),
  };
}

const elapsedClock = {
  name: "days and hours", per: 1, axis: "time", suffix: "", write: (t, fine = 1) => elapsed(t, Math.min(1, fine)),
  ticks: (from, to, count) => secondTicks(from * unitSeconds, to * unitSeconds, count).map(s => s / unitSeconds),
  label: (t, step) => elapsed(t, Math.min(1, step)),
};

// dateClock takes the zone's offsets from the model, so the reader's own zone plays no part.
// A wall time is the seconds since 1970 that a clock on the model's wall shows.
function dateClock({ start, zone, changes, offsets }) {
  const wallOf = t => start + t * unitSeconds + offsets[Math.max(0, lastAtMost(changes, t))];
  const timeOf = wall => offsets.map(offset => (wall - offset - start) / unitSeconds).filter(t => Math.abs(wallOf(t) - wall) < 1e-3).sort((a, b) => a - b)[0] ?? NaN;
  const format = (wall, options) => new Date(Math.round(1000 * wall)).toLocaleDateString("en-GB", { timeZone: "UTC", ...options });
  const iso = wall => new Date(1000 * Math.round(wall)).toISOString().slice(0, 19).replace(/:00$/, "").split("T");
  const monday = 4 * secondsIn.d;
  return {
    name: "dates", per: 1, axis: `date (${zone})`, suffix: "",
    write: t => `${format(wallOf(t), { weekday: "short" })} ${iso(wallOf(t)).join(" ")}`,
    ticks: (from, to, count) => secondTicks(wallOf(from), wallOf(to), count, monday).map(timeOf).filter(t => t >= from && t <= to),
    label(t, step) {
      const wall = wallOf(t), [day, time] = iso(wall);
      return time !== "00:00" ? time : step * unitSeconds > 45 * secondsIn.d ? day : format(wall, { day: "numeric", month: "short" });
    },
    // A time of day alone is on the day that playback is in.
    read(text, now) {
      const [, day, hour = "0", rest = ":00"] = /^(?:[a-z]{3} )?(\d{4}-\d\d-\d\d)?[ T]*(?:(\d\d?)(:\d\d(?::\d\d)?))?$/i.exec(text) ?? [];
      return day || text.includes(":") && hour + rest === text ? timeOf(Date.parse(`${day ?? iso(wallOf(now))[0]}T${hour.padStart(2, "0")}${rest}Z`) / 1000) : NaN;
    },
  };
}

const dates = run?.dates && dateClock(run.dates), isLong = unitSeconds >= 1 && report.to * unitSeconds >= 2 * secondsIn.h;
const clocks = [dates, isLong && elapsedClock, report && numberClock(report.unit, 1),
  ...[["hours", secondsIn.h], ["days", secondsIn.d]].map(([unit, seconds]) => isLong && unit !== report.unit && numberClock(unit, seconds / unitSeconds))].filter(Boolean);
let clock = clocks[0];

const instant = t => clock.write(t) + clock.suffix;
const between = (from, to) => `${clock.write(from, to - from || undefined)} to ${clock.write(to, to - from || undefined)}${clock.suffix}`;

// duration keeps the model's own unit for what is short in it.
function duration(t) {
  if (!clock.suffix && t * unitSeconds >= 2 * secondsIn.h && unitSeconds < secondsIn.d && t >= 48) return elapsed(t, 6000 / unitSeconds);
  const unit = clock.suffix.trim() || report.unit;
  return counted(t / clock.per, unit.replace(/s\b/, ""), unit);
}

// timeTicks returns the round times of a period that fit a width, each with its label.
function timeTicks(from, to, width, room = 60) {
  const times = clock.ticks(from, to, Math.max(2, width / room));
  const marks = times.map(t => ({ t, label: clock.label(t, times[1] - times[0] || to - from) })), needed = 8 + 6.5 * largest(marks.map(({ label }) => label.length));
  return needed > room ? timeTicks(from, to, width, needed) : marks;
}

// readTime returns NaN for what is no time.
function readTime(typed, now) {
  const text = typed.trim().replace(/,(?=\d{3}(?!\d))/g, ""), bare = text.replace(clock.suffix, "");
  if (bare && Number.isFinite(+bare)) return bare * clock.per;
  return [readElapsed(text), dates?.read(text, now)].find(Number.isFinite) ?? NaN;
}
