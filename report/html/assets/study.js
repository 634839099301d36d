// A study: its findings and warnings, a card for each measure, and the tables of its text.
"use strict";

function measureCards() {
  const baselines = distinct(study.measures.flatMap(measure => measure.differences.map(from => from.against)));
  const choices = baselines.toSorted((a, b) => a - b), compared = study.measures.find(measure => measure.differences.length > 0)?.differences[0].scenarios.length + 1;
  let against = baselines[0], sweep = sweeps[0];
  const card = measure => el("div.card.measure", {}, el("h3", {}, measure.label),
    sweep?.curves.length > 1 && el("div.columns", {}, curvesFigure(measure, sweep), heatMap(measure, sweep)),
    el("div.columns", {}, sweep?.curves.length === 1 && curvesFigure(measure, sweep), estimatesFigure(measure), differencesFigure(measure, against)));
  const list = el(study.scenarios.length > 1 ? "div.stack" : "div.columns"), { nodes, show } = batches(list, study.scenarios.length > 200 ? 2 : 12, card);
  const choice = (label, options, choose, chosen) => options.length > 1 && el("label", {}, label + " ", select(label, options, i => {
    choose(i);
    discard(list);
    show(study.measures, list.children.length);
  }, chosen));
  show(study.measures);
  return [
    (choices.length > 1 || sweeps.length > 1) && el("div.controls.toolbar", {},
      choice("Compare with", choices.map(i => `${scenarioName(i)} ${standing(i)}`.trim()), i => { against = choices[i]; }, choices.indexOf(against)),
      choice("Curves along", sweeps.map(({ along }) => along), i => { sweep = sweeps[i]; })),
    baselines.length < compared && note(`There is room to compare with only ${number(baselines.length)} of the ${number(compared)} scenarios.`),
    nodes, study.omittedMeasures > 0 && note(`${number(study.omittedMeasures)} more measures are not drawn. Choose among them with --measure.`),
  ];
}

function studySection() {
  if (!study) return null;
  const [answer, ...rest] = study.findings, answerCard = answer && el("div.card.answer", {}, el("p.lead", {}, answer), rest.map(text => el("p.soft", {}, text)));
  return [
    answerCard, study.alerts.map(alertCard), warningCards(), study.search && searchCard(study.search), study.limits.map(limitCard), el("div.stack", {}, measureCards()),
    reproduceCard("To reproduce the study", fact("seed", study.seed), data.command),
  ];
}

function studyTablesSection() {
  if (!(study?.details.length > 0)) return null;
  const { nodes, show } = batches(el("div.card"), 60, ({ text, head, rows }) => head ? tableFigure(head[0], [head, ...rows ?? []]) : el("p", {}, text));
  show(study.details);
  return [nodes, study.omittedTables > 0 && note(`${number(study.omittedTables)} more tables are only in the text, and their figures in the JSON and CSV.`)];
}
