// Puts the page together. A section that has nothing to show is left out.
"use strict";

function addSection(parent, id, title, content) {
  if (!content) return;
  document.querySelector("nav").append(el("a", { href: "#" + id }, title));
  const first = !document.querySelector("section");
  parent.append(el("section", { id, "aria-label": title }, !first && el("h2", {}, title), content));
}

const describeRun = () => `from ${between(0, report.to)}${report.from > 0 ? `, with a warm-up to ${instant(report.from)}` : ""}`;

fill(document.querySelector("header"), {}, [el("h1", {}, data.title), live(el("p.soft"), "clock", () => study ?
  `A study of ${counted(study.scenarios.length, study.search ? "finalist" : "scenario")}, in ${counted(study.scenarios.reduce((sum, s) => sum + s.runs + s.failed, 0), "run")}. Seed ${study.seed}.` :
  `One run, ${describeRun()}. Seed ${report.seed}.`)]);

const main = document.querySelector("main");
addSection(main, "study", "Study", studySection());
addSection(main, "tables", "The study in tables", studyTablesSection());
if (report) {
  addSection(main, "summary", study ? "One run" : "Summary", [
    study && live(el("p.note"), "clock", () => `The rest of this page is replication ${report.replication}${study.recorded ? " of " + study.recorded : ""}, ${describeRun()}. One run gives no intervals.`),
    report.records.length === 0 && el("p", { id: "empty" }, "The model has no entities, resources or statistics, so there is nothing to draw."),
    summarySection(),
  ]);
  const overTime = main.appendChild(el("div", {}, run?.width > 0 && run.stations.length > 0 && toolbar()));
  addSection(overTime, "floor", "Floor", floorSection());
  addSection(overTime, "flow", "Flow", flowSection());
  addSection(overTime, "timeline", "Timeline", timelineSection());
  addSection(overTime, "gantt", "Gantt chart", ganttSection());
  addSection(overTime, "states", "States", statesSection());
  addSection(overTime, "resources", "Resources and queues", run && resourcesSection());
  addSection(overTime, "statistics", "Statistics", statisticsSection());
  addSection(overTime, "entities", "Entities", entitiesSection());
  addSection(main, "source", "Source", sourceSection());
  addSection(main, "output", "Output", outputSection());
  addSection(main, "figures", "All figures", figuresSection());
}
