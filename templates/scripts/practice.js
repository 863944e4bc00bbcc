/* exported startPractice */
/* global numberReader, entriesOf, fillEntries, focusBlank, practiceProgress, judge, fitWideParts, betaChart */
/* global verdictWords, showVerdict, verdictPlaces, holdStill, keepHeight */
// A page's exercises: checking answers, dealing new numbers, and keeping the reader's progress.

function unpacked(section) {
  const bytes = Uint8Array.from(atob(section.querySelector(":scope > script").textContent), (c) => c.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

const PLOT_WIDTH = 456;

// As in the still figures, the last curve has the first style.
function drawPlots(section, styles) {
  for (const figure of section.querySelectorAll("figure[data-plot]")) {
    const [description, xLabel, yLabel, shapes, marks] = JSON.parse(figure.dataset.plot);
    const curves = shapes.map((shape, at) => [...shape, styles[(shapes.length - 1 - at) % styles.length]]);
    const width = Math.min(PLOT_WIDTH, Math.max(section.querySelector(".asked").clientWidth, 300));
    figure.replaceChildren(...betaChart({ width, description, xLabel, yLabel, curves, marks }));
  }
}

async function startExercise(section, { reader, ranges, styles, progress }) {
  const { questions, solutions, checks } = await unpacked(section);
  const part = (selector) => section.querySelector(selector);
  const [asked, tally] = [part(".asked"), part(".tally")];
  const digits = Number(section.dataset.digits);
  const { key } = section.dataset;
  const state = () => progress.of(key);
  // Progress is kept by a label's letters, since its number changes when an exercise is added above it.
  const letters = (label) => label.replace(/^\d+/, "");
  let shown = 0;

  const labels = () => Object.keys(checks[shown].blanks).sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  const field = (label) => asked.querySelector(`[name="${label}"]`);
  const verdictOn = (label) =>
    judge(reader, checks[shown].blanks[label], field(label).dataset.kind, entriesOf(asked)[label], field(label));

  // Shows the verdict on a blank, or takes it away if the blank has not been checked since it changed.
  function annotate(label) {
    const box = field(label);
    if (!state().checked.includes(letters(label))) return showVerdict(box);
    const [judged, { kind }] = [verdictOn(label), box.dataset];
    const words = verdictWords(judged, { kind, digits, feedback: checks[shown].feedback, range: ranges[kind] });
    return showVerdict(box, judged.verdict, words);
  }

  function save(checked) {
    const entries = Object.entries(entriesOf(asked)).map(([name, text]) => [letters(name), text]);
    progress.update(key, { entries: Object.fromEntries(entries), checked });
  }

  function allRightWords(counts) {
    if (counts || state().solved) return `All right.${questions.length > 1 ? " Take new numbers to try another." : ""}`;
    const again = questions.length > 1 ? "Solve it on new numbers" : "Clear it and solve it without";
    return `All right, with the solution's help. ${again} to make it count.`;
  }

  const isRight = (label) => state().checked.includes(letters(label)) && verdictOn(label).verdict === "right";

  function check(chosen) {
    save([...new Set([...state().checked, ...chosen.map(letters)])]);
    chosen.forEach(annotate);
    for (const label of chosen) {
      const names = checks[shown].mistakes[verdictOn(label).mistake] ?? [];
      // A value that two mistakes give does not show which was made.
      if (names.length === 1) progress.mistakeMade(key, names[0]);
    }
    if (labels().every(isRight)) tally.textContent = allRightWords(progress.allRight(key));
    fitWideParts();
  }

  function checkAll() {
    const answered = labels().filter((label) => verdictOn(label).verdict !== "blank");
    check(answered);
    const [all, wrong] = [labels().length, answered.filter((label) => !isRight(label))];
    if (!answered.length) tally.textContent = "Give an answer first.";
    else if (answered.length < all || wrong.length) {
      tally.textContent =
        `${answered.length - wrong.length} of ${all} right.` +
        (wrong.length ? ` Look again at ${wrong.join(", ")}.` : "") +
        (answered.length < all ? ` ${all - answered.length} still to answer.` : "");
    }
  }

  function show() {
    if (state().variant !== shown) {
      shown = state().variant;
      asked.innerHTML = questions[shown];
      if (part(".solution")) {
        part(".solution > div").innerHTML = solutions[shown];
        part(".solution").open = false;
      }
      drawPlots(section, styles);
    }
    const names = Object.keys(entriesOf(asked));
    fillEntries(asked, Object.fromEntries(names.map((name) => [name, state().entries[letters(name)]])));
    labels().forEach(annotate);
    tally.textContent = "";
    section.classList.toggle("solved", state().solved);
  }

  function restart(variant) {
    progress.startAfresh(key, variant, questions.length);
    show();
    for (const folded of section.querySelectorAll("details")) folded.open = false;
    for (const place of [tally, ...labels().map(field).flatMap(verdictPlaces)]) place.style.minHeight = "";
    fitWideParts();
  }

  asked.addEventListener("input", ({ target: { name } }) => {
    save(state().checked.filter((each) => each !== letters(name)));
    if (labels().includes(name)) {
      verdictPlaces(field(name)).forEach(keepHeight);
      annotate(name);
    }
    keepHeight(tally);
    tally.textContent = "";
  });
  asked.addEventListener("keydown", ({ key, isComposing, target: { name } }) => {
    if (key !== "Enter" || isComposing || !labels().includes(name)) return;
    check([name]);
    // A table is worked down its columns, as its labels run.
    const following = labels()[labels().indexOf(name) + 1];
    if (following && isRight(name)) focusBlank(asked, following);
  });
  const onPress = (button, act) => button.addEventListener("click", () => holdStill(button, act));
  onPress(part(".check"), checkAll);
  onPress(part(".clear"), () => restart(shown));
  part(".next")?.addEventListener("click", () => {
    restart((shown + 1) % questions.length);
    tally.textContent = `New numbers: set ${shown + 1} of ${questions.length}.`;
    asked.focus({ preventScroll: true });
    if (section.getBoundingClientRect().top < 0) section.scrollIntoView();
  });
  part(".solution")?.addEventListener("toggle", ({ target }) => target.open && progress.solutionOpened(key));
  progress.onChange((changed, { isFromElsewhere }) => {
    // The same page in a second tab must not overwrite this one's work with older answers.
    if (changed === key && isFromElsewhere) show();
    section.classList.toggle("solved", state().solved);
  });

  show();
  part(":scope > .buttons").hidden = false;
  part(".check").hidden = !labels().length;
  function reset() {
    progress.reset(key);
    restart(0);
  }
  return { key, reset, canBeSolved: labels().length > 0 };
}

async function startPractice(tables, styles, progress = practiceProgress()) {
  const tools = { reader: numberReader(tables), ranges: tables.ranges, styles, progress };
  const footer = document.getElementById("Progress");
  const [summary, button] = [footer.querySelector("strong"), footer.querySelector("button")];
  let exercises = [];

  function summarise() {
    const keys = exercises.filter((each) => each.canBeSolved).map((each) => each.key);
    const text = `Exercises solved: ${progress.countSolved(keys)} of ${keys.length}.`;
    if (summary.textContent !== text) summary.textContent = text;
  }

  const sections = [...document.querySelectorAll(".practice")];
  exercises = await Promise.all(sections.map((section) => startExercise(section, tools)));
  progress.onChange(summarise);
  button.addEventListener("click", () => {
    if (!confirm("Clear all your answers and progress on this page?")) return;
    exercises.forEach((each) => each.reset());
    for (const answer of document.querySelectorAll(".question details")) answer.open = false;
  });
  summarise();
  footer.hidden = false;
  fitWideParts();
}
