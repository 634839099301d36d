// What a reader wants first: the bottleneck, the longest waits, and who is still waiting.
"use strict";

function ranked(score) {
  return report.records.filter(record => score(record) > 0).sort((a, b) => score(b) - score(a));
}

const rankedBy = role => ranked(record => valueOf(record, role));

function ranking(role, hue, full) {
  const top = rankedBy(role).slice(0, 5);
  return top.length > 0 && el("div.ranking", {}, top.map(record => [
    el("span", { title: `${record.kind} ${record.name}` }, distinctName(record)),
    meter(valueOf(record, role) / (full ?? valueOf(top[0], role)), hue),
    el("span.number", {}, textOf(record, role)),
  ]));
}

function distinctName(record) {
  const shared = report.records.some(other => other !== record && other.name === record.name);
  return shared ? `${record.name} (${record.kind})` : record.name;
}

function summaryCard(id, title, headline, ...rest) {
  return el("div.card", { id }, el("h4", {}, title), el("p.headline", {}, headline), rest);
}

// The verdict is the report's own. The rankings are the facts that it rests on.
function bottleneckCard() {
  const [busiest] = rankedBy("utilization"), blocked = ranking("blocked", "orange", 1);
  const sentences = report.verdict ?? ["Nothing stands out as a cause of waiting." +
    (busiest ? ` The busiest resource is ${distinctName(busiest)}, with ${textOf(busiest, "utilization")} of its capacity in use.` : "")];
  const use = ranking(blocked ? "working" : "utilization", "blue", 1), lines = !use && ranking("meanWaiting", "orange");
  return summaryCard("bottleneck", "Bottleneck", report.bottleneck || "None", sentences.map(text => el("p.soft", {}, text)),
    use && [note(blocked ? "Held and working" : "Utilization"), use], blocked && [note("Held but blocked"), blocked],
    lines && [note("Mean number in line"), lines]);
}

// inDays gives a long time in days and hours, to follow its figure. It is empty for a short one.
function inDays(t) {
  const long = duration(t);
  return long.includes(report.unit.slice(0, -1)) ? "" : ` (${long})`;
}

const timeText = (record, role) => `${textOf(record, role)} ${report.unit}${inDays(valueOf(record, role))}`;

// The figures count only waits in a line that have ended, which hides those who are never served.
function waitsCard() {
  const [worst] = rankedBy("meanWait"), [oldest] = rankedBy("oldestWait"), stuck = (run?.blocked.count ?? 0) + (run?.unlisted.count ?? 0);
  const outlasts = oldest && valueOf(oldest, "oldestWait") > (valueOf(worst, "longestWait") ?? 0);
  const unfinished = [outlasts && el("p.soft", {}, `A wait at ${distinctName(oldest)} has lasted ${timeText(oldest, "oldestWait")}, and is not over.`),
    stuck > 0 && el("p.soft", {}, `${counted(stuck, "entity is", "entities are")} still waiting where no figure measures it, outside any named line.`)];
  if (!worst) {
    const headline = outlasts ? `${oldest.name}, not over` : stuck > 0 ? "Not measured" : "None";
    return summaryCard("waits", "Longest waits", headline, unfinished, el("p.soft", {}, "No wait in a line that has ended took any time."));
  }
  const most = valueOf(worst, "longestWait") == null ? "" : `, and ${textOf(worst, "longestWait")}${inDays(valueOf(worst, "longestWait"))} at most`;
  return summaryCard("waits", "Longest waits", worst.name,
    el("p.soft", {}, `${timeText(worst, "meanWait")} on average${most}.`), unfinished,
    note(`Mean wait (${report.unit})`), ranking("meanWait", "orange"));
}

function waitingCard() {
  // A GPSS queue only measures, so its members may be those of a line over again.
  const measures = record => stationOf(record)?.measures;
  const crowd = (record, name) => stationOf(record)?.items ?
    `${counted(valueOf(record, "waiting"), "item")} in ${name}` : `${textOf(record, "waiting")} at ${name}`;
  const all = rankedBy("waiting"), lines = all.filter(record => !measures(record)), title = "Still waiting at the end";
  const [fullest, ...others] = lines.length > 0 ? lines : all, measured = lines.length > 0 ? all.filter(measures) : [];
  const groups = [[run?.putters, "waiting for room in a queue"], [run?.unlisted, "in a line that has no name"], [run?.blocked, "in no line, for a condition or for each other"]].filter(([group]) => group?.count > 0);
  const blocked = groups.map(([{ count, some }, where]) =>
    el("p.soft", {}, `${number(count)} ${where}${some ? ": " + some.join(", ") : ""}${count > some?.length ? " and others" : ""}.`));
  const total = groups.reduce((sum, [group]) => sum + group.count, 0);
  if (!fullest) return summaryCard("waiting", title, total ? counted(total, "entity", "entities") : "Nobody", total ? blocked : el("p.soft", {}, "Every line is empty."));
  return summaryCard("waiting", title, crowd(fullest, fullest.name),
    others.length > 0 && el("p.soft", {}, `And ${others.slice(0, 3).map(record => crowd(record, distinctName(record))).join(", ")}` +
      (others.length > 3 ? `, and some at ${number(others.length - 3)} more.` : ".")),
    measured.length > 0 && note(`Queues, which may count the same ones: ${measured.slice(0, 3).map(record => `${textOf(record, "waiting")} in ${record.name}`).join(", ")}${measured.length > 3 ? " and more" : ""}.`),
    run?.waiters.length > 0 && [note(`Waiting longest (${report.unit})`), el("div.waiters", {}, run.waiters.map(waiter => [
      el("span", { title: [waiter.site, waiter.doing].filter(Boolean).join(": ") }, waiter.name),
      el("span.soft", {}, waiter.station), el("span.number", {}, waiter.for + inDays(+waiter.for))]))],
    blocked);
}

function reproduceCard(title, facts, command) {
  return el("div.card", {}, el("h4", {}, title), commandLine(command), el("div.facts", {}, facts));
}

// alertCard shows a warning or a failure: {text, message, command}.
const alertCard = ({ text, message, command }) => el("div.card.fault", { role: "note" },
  el("p", {}, text), message && el("pre", {}, message), command && [note("To repeat it:"), commandLine(command)]);

const warningCards = () => data.warnings?.map(text => alertCard({ text }));

function summarySection() {
  const facts = [fact("seed", report.seed), fact("replication", String(report.replication)), fact("fingerprint", report.fingerprint),
    report.parameters && el("span", {}, "parameters ", el("code", {}, unbroken(report.parameters)))];
  return [
    data.error && el("div.card.fault", { id: "fault" }, el("h4", {}, "The run did not end as planned"), el("pre", {}, data.error)),
    !study && warningCards(),
    run?.runs > 1 && alertCard({ text: `The program makes ${run.runs} runs, and the charts and figures here are of the last.${data.output ? " The reports of all are under “Output”." : ""}` }),
    el("div.columns", {}, bottleneckCard(), waitsCard(), waitingCard()),
    report.highlights && el("p.note", { id: "highlights" }, report.highlights.join(". ") + "."),
    reproduceCard("To reproduce this run", facts, study ? study.command : data.command),
  ];
}
