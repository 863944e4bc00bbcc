/* exported tableFigure */
/* global element, barChart, logPosterior, significant */
// The live updating table: each result turns the last posterior into the new prior.

function tableFigure({ names, prior, outcomes }, { buttons, styles }) {
  const likelihoods = outcomes.map(([, column]) => column);
  let results = [];
  const tally = (seen) => outcomes.map((_, at) => seen.filter((result) => result === at).length);
  const after = (seen) => logPosterior(prior, likelihoods, tally(seen));

  // A probability from its logarithm, which may be far too small for a number to hold.
  function shown(log) {
    if (log === -Infinity) return "0";
    if (log > Math.log(1e-4)) return significant(Math.exp(log));
    const exponent = Math.floor(log / Math.LN10 + 0.002);
    const raised = String(-exponent).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]);
    return `${Math.max(1, Math.exp(log - exponent * Math.LN10)).toFixed(1)}×10⁻${raised}`;
  }
  // While any rival is still possible, a hypothesis is not certain.
  const column = (logs) =>
    logs.map((log) => (shown(log) === "1" && logs.filter(Number.isFinite).length > 1 ? "> 0.999" : shown(log)));

  function pick(weights) {
    let left = Math.random();
    const at = weights.findIndex((weight) => (left -= weight) < 0);
    return at < 0 ? weights.findLastIndex(Boolean) : at;
  }

  let refused = "";
  const action = (act) => () => {
    refused = "";
    act();
  };
  function observe(at) {
    if (after([...results, at]).some(Number.isNaN)) refused = outcomes[at][0];
    else results.push(at);
  }
  // Drawing the truth from the posterior keeps a random run consistent with whatever was entered by hand.
  function atRandom(times) {
    const truth = pick(after(results).map(Math.exp));
    for (let count = 0; count < times; count++) results.push(pick(likelihoods.map((each) => each[truth])));
  }
  buttons("Observe", [
    ...outcomes.map(([name], at) => [name, action(() => observe(at))]),
    ...[10, 100].map((times) => [`${times} at random`, action(() => atRandom(times))]),
    ["Undo", action(() => results.pop())],
    ["Start again", action(() => (results = []))],
  ]);

  function table(columns, totals) {
    const row = (heading, cells) =>
      element("tr", {}, element("th", { scope: "row" }, heading), ...cells.map((cell) => element("td", {}, cell)));
    const headings = ["", "Prior", "Like\u00adlihood", "Product", "Posterior"];
    const head = element("tr", {}, ...headings.map((text) => (text ? element("th", { scope: "col" }, text) : element("td"))));
    const rows = names.map((name, at) => row(name, columns.map((cells) => cells?.[at] ?? "–")));
    const body = element("tbody", {}, ...rows, row("Total", totals));
    return element("div", { class: "table", tabindex: 0 }, element("table", {}, element("thead", {}, head), body));
  }

  return (width) => {
    const [before, now] = [after(results.slice(0, -1)), after(results)];
    const [lastName, chances] = outcomes[results.at(-1)] ?? [];
    const products = chances && before.map((log, at) => log + Math.log(chances[at]));
    const evidence = products?.reduce((sum, log) => sum + Math.exp(log), 0);
    const columns = [column(before), chances?.map(significant), products?.map(shown), chances && column(now)];
    const series = [{ label: "Prior", style: styles[1], heights: before.map(Math.exp) }];
    if (chances) series.push({ label: "Posterior", style: styles[0], heights: now.map(Math.exp) });
    const beliefs = column(now).map((text, at) => `${names[at]}: ${text}`).join(", ");
    return {
      chart: [
        table(columns, ["1", "", ...(chances ? [significant(evidence), "1"] : ["–", "–"])]),
        ...barChart({ width, top: 1, names, series, yLabel: "probability", description: `Bars for ${beliefs}.` }),
      ],
      facts: [
        ["Seen so far", tally(results).map((count, at) => `${outcomes[at][0]}: ${count}`).join(", ")],
        ["Latest", refused ? `${refused} is impossible now, and was not counted` : (lastName ?? "nothing yet")],
        ["Belief now", beliefs],
      ],
    };
  };
}
