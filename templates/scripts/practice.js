/* exported startPractice */
/* global numberReader, entriesOf, fillEntries, focusBlank, memory, judge, fitWideParts, betaChart */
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

async function startExercise(section, { reader, ranges, styles }, onProgress) {
  const { questions, solutions, checks } = await unpacked(section);
  const part = (selector) => section.querySelector(selector);
  const [asked, tally] = [part(".asked"), part(".tally")];
  const digits = Number(section.dataset.digits);
  const storageKey = `bayesquiz-practice-${section.dataset.key}`;
  const kept = memory(storageKey);
  // Progress is kept by a label's letters, since its number changes when an exercise is added above it.
  const letters = (label) => label.replace(/^\d+/, "");
  let state;
  let shown = 0;

  const labels = () => Object.keys(checks[shown].blanks).sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  const field = (label) => asked.querySelector(`[name="${label}"]`);
  const verdictOn = (label) =>
    judge(reader, checks[shown].blanks[label], field(label).dataset.kind, entriesOf(asked)[label], field(label));

  // Shows the verdict on a blank, or takes it away if the blank has not been checked since it changed.
  function annotate(label) {
    const box = field(label);
    if (!state.checked.includes(letters(label))) return showVerdict(box);
    const [judged, { kind }] = [verdictOn(label), box.dataset];
    const words = verdictWords(judged, { kind, digits, feedback: checks[shown].feedback, range: ranges[kind] });
    return showVerdict(box, judged.verdict, words);
  }

  function save() {
    state.entries = Object.fromEntries(Object.entries(entriesOf(asked)).map(([name, text]) => [letters(name), text]));
    kept.save(state);
    section.classList.toggle("solved", state.solved);
    onProgress();
  }

  const isRight = (label) => state.checked.includes(letters(label)) && verdictOn(label).verdict === "right";

  function check(chosen) {
    state.checked = [...new Set([...state.checked, ...chosen.map(letters)])];
    chosen.forEach(annotate);
    if (labels().every(isRight)) {
      state.solved = true;
      tally.textContent = `All right.${questions.length > 1 ? " Take new numbers to try another." : ""}`;
    }
    save();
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

  function show(next) {
    state = { variant: 0, entries: {}, checked: [], solved: false, ...next };
    if (state.variant !== shown) {
      shown = state.variant;
      asked.innerHTML = questions[shown];
      if (part(".solution")) {
        part(".solution > div").innerHTML = solutions[shown];
        part(".solution").open = false;
      }
      drawPlots(section, styles);
    }
    const names = Object.keys(entriesOf(asked));
    fillEntries(asked, Object.fromEntries(names.map((name) => [name, state.entries[letters(name)]])));
    labels().forEach(annotate);
    tally.textContent = "";
    section.classList.toggle("solved", state.solved);
  }

  function restart(next) {
    show(next);
    for (const folded of section.querySelectorAll("details")) folded.open = false;
    for (const place of [tally, ...labels().map(field).flatMap(verdictPlaces)]) place.style.minHeight = "";
    save();
    fitWideParts();
  }

  asked.addEventListener("input", ({ target: { name } }) => {
    state.checked = state.checked.filter((each) => each !== letters(name));
    if (labels().includes(name)) {
      verdictPlaces(field(name)).forEach(keepHeight);
      annotate(name);
    }
    keepHeight(tally);
    tally.textContent = "";
    save();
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
  onPress(part(".clear"), () => restart({ variant: shown, solved: state.solved }));
  part(".next")?.addEventListener("click", () => {
    restart({ variant: (shown + 1) % questions.length, solved: state.solved });
    tally.textContent = `New numbers: set ${shown + 1} of ${questions.length}.`;
    asked.focus({ preventScroll: true });
    if (section.getBoundingClientRect().top < 0) section.scrollIntoView();
  });
  // The same page in a second tab must not overwrite this one's work with older answers.
  addEventListener("storage", ({ key }) => {
    if (key !== storageKey) return;
    show(kept.load());
    onProgress();
  });

  show(kept.load());
  part(":scope > .buttons").hidden = false;
  part(".check").hidden = !labels().length;
  return { reset: () => restart({}), canBeSolved: labels().length > 0 };
}

async function startPractice(tables, styles) {
  const tools = { reader: numberReader(tables), ranges: tables.ranges, styles };
  const footer = document.getElementById("Progress");
  const [summary, button] = [footer.querySelector("strong"), footer.querySelector("button")];
  let exercises = [];

  function summarise() {
    const solved = document.querySelectorAll(".practice.solved").length;
    const text = `Exercises solved: ${solved} of ${exercises.filter((each) => each.canBeSolved).length}.`;
    if (summary.textContent !== text) summary.textContent = text;
  }

  const sections = [...document.querySelectorAll(".practice")];
  exercises = await Promise.all(sections.map((section) => startExercise(section, tools, summarise)));
  button.addEventListener("click", () => {
    if (!confirm("Clear all your answers and progress on this page?")) return;
    exercises.forEach((each) => each.reset());
    for (const answer of document.querySelectorAll(".question details")) answer.open = false;
  });
  summarise();
  footer.hidden = false;
  fitWideParts();
}
