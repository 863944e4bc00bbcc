/* exported betaFigures */
/* global betaChart, betaMode, lineChart, significant */
// The live figures about a coin's chance of heads.

const betaFigures = (() => {
  const upTo = (last) => Array.from({ length: last + 1 }, (_, at) => at);
  const LARGE = [25, 30, 40, 50, 60, 70, 80, 100, 150, 200];
  const SHAPES = [0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, ...upTo(12).slice(2), 15, 20, ...LARGE];
  const COUNTS = [...upTo(20), ...LARGE, 300, 400, 500, 700, 900, 1000];
  const CHANCES = upTo(20).map((step) => step / 20);

  const tidy = (value) => Number(value.toPrecision(10));
  const named = (a, b) => `Beta(${tidy(a)}, ${tidy(b)})`;

  function priorSliders({ limits }, slider, prefix) {
    const range = { least: limits.leastShape, most: limits.mostShape };
    slider("alpha", `${prefix}α`, SHAPES, range);
    slider("beta", `${prefix}β`, SHAPES, range);
  }

  // Each curve is [label, a, b, style]. The last has its mean and its peak marked.
  function densityChart(width, curves, peakName) {
    const [, a, b] = curves.at(-1);
    const marks = [["mean", a / (a + b)], [peakName, betaMode(a, b)]].filter(([, place]) => place !== null);
    return betaChart({
      ...{ width, curves, marks, xLabel: "θ, the chance of heads", yLabel: "density" },
      description: `Densities: ${curves.map(([label, a, b]) => `${label}, shaped as ${named(a, b)}`).join("; ")}.`,
    });
  }

  function peak(a, b) {
    const mode = betaMode(a, b);
    return mode === null ? `none: ${a === 1 ? "flat" : "U-shaped"}` : significant(mode);
  }

  function beta(settings, { state, slider, styles }) {
    priorSliders(settings, slider, "");
    return (width) => {
      const { alpha: a, beta: b } = state;
      return {
        chart: densityChart(width, [[named(a, b), a, b, styles[0]]], "mode"),
        facts: [
          ["Distribution", named(a, b)],
          ["Mean", significant(a / (a + b))],
          ["Mode", peak(a, b)],
          ["Standard deviation", significant(Math.sqrt((a * b) / (a + b + 1)) / (a + b))],
        ],
      };
    };
  }

  function update(settings, { state, slider, buttons, styles }) {
    const most = settings.limits.tosses;
    priorSliders(settings, slider, "Prior ");
    slider("heads", "Heads", COUNTS, { most, whole: true });
    slider("tails", "Tails", COUNTS, { most, whole: true });
    slider("chance", "True θ", CHANCES);
    const add = (side) => (state[side] = Math.min(state[side] + 1, most));
    const toss = (times) => {
      for (let count = 0; count < times; count++) add(Math.random() < state.chance ? "heads" : "tails");
    };
    buttons("Toss", [
      ["+1 head", () => add("heads")],
      ["+1 tail", () => add("tails")],
      ["10 at random", () => toss(10)],
      ["100 at random", () => toss(100)],
      ["Clear tosses", () => Object.assign(state, { heads: 0, tails: 0 })],
    ]);
    return (width) => {
      const { alpha, beta, heads, tails } = state;
      const [a, b, tosses] = [alpha + heads, beta + tails, heads + tails];
      // Scaled to an area of 1, the likelihood is a Beta density too.
      const likelihood = tosses ? [["Scaled likelihood", heads + 1, tails + 1, styles[2]]] : [];
      const curves = [["Prior", alpha, beta, styles[1]], ...likelihood, ["Posterior", a, b, styles[0]]];
      return {
        chart: densityChart(width, curves, "MAP"),
        facts: [
          ["Prior", named(alpha, beta)],
          ["Data", `${heads} H, ${tails} T`],
          ["Posterior", named(a, b)],
          ["Mean", significant(a / (a + b))],
          ["MAP", peak(a, b)],
          ["ML", tosses ? significant(heads / tosses) : "no data"],
        ],
      };
    };
  }

  function convergence(settings, { state, slider, buttons, styles }) {
    const most = COUNTS.at(-1);
    priorSliders(settings, slider, "Prior ");
    slider("chance", "True θ", CHANCES);
    slider("tosses", "Tosses n", COUNTS, { whole: true });
    // One run of luck serves every setting, so that a slider changes one thing at a time.
    const newLuck = () => Array.from({ length: most }, Math.random);
    let luck = newLuck();
    buttons("Toss", [["A new run of tosses", () => (luck = newLuck())]]);
    const place = (n) => Math.log1p(n) / Math.log1p(most);
    return (width) => {
      const { alpha, beta, chance, tosses } = state;
      const heads = [0];
      for (const draw of luck.slice(0, tosses)) heads.push(heads.at(-1) + (draw < chance));
      const means = heads.map((count, n) => [place(n), (alpha + count) / (alpha + beta + n)]);
      const shares = heads.map((count, n) => [place(n), count / n]).slice(1);
      return {
        chart: lineChart({
          ...{ width, top: 1, xLabel: "tosses n (log scale)", yLabel: "estimate of θ" },
          ticks: [0, 1, 3, 10, 30, 100, 300, 1000].map((n) => [place(n), String(n)]),
          description: "The posterior mean and the maximum likelihood estimate, toss by toss.",
          series: [
            { label: "True θ", style: styles.at(-1), points: [[0, chance], [1, chance]] },
            { label: "ML", style: styles[2], points: shares, dotted: true },
            { label: "Posterior mean", style: styles[0], points: means, dotted: true },
          ],
        }),
        facts: [
          ["Data", `${heads.at(-1)} H, ${tosses - heads.at(-1)} T`],
          ["Prior mean", significant(means[0][1])],
          ["Prior's weight", significant((alpha + beta) / (alpha + beta + tosses))],
          ["Posterior mean", significant(means.at(-1)[1])],
          ["ML", tosses ? significant(shares.at(-1)[1]) : "no data"],
        ],
      };
    };
  }

  return { beta, update, convergence };
})();
