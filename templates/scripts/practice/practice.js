/* exported startPractice, startExercise, practiceTools, exerciseFacts */
/* global numberReader, entriesOf, fillEntries, focusBlank, practiceProgress, judgeInTurn, fitWideParts, betaChart */
/* global verdictWords, showVerdict, verdictPlaces, holdStill, keepHeight, startReview, unpacked */
// A page's exercises: checking answers, dealing new numbers, and keeping the reader's progress.

// All that the page holds for an exercise, from exercises/selfcheck/panels.py.
async function exerciseFacts(section) {
  return { key: section.dataset.key, ...(await unpacked(section.querySelector(":scope > script").textContent)) };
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
  const facts = await exerciseFacts(section);
  const { key, questions, solutions, checks, uses, mistakeTitles } = facts;
  const part = (selector) => section.querySelector(selector);
  const [asked, tally] = [part(".asked"), part(".tally")];
  const digits = Number(section.dataset.digits);
  const state = () => progress.of(key);
  // Progress is kept by a label's letters, since its number changes when an exercise is added above it.
  const letters = (label) => label.replace(/^\d+/, "");
  let shown = 0;

  const labels = () => Object.keys(checks[shown].blanks).sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  const field = (label) => asked.querySelector(`[name="${label}"]`);
  const verdictOn = (label) => judgeInTurn(reader, { ...checks[shown], uses }, label, entriesOf(asked), field);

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

  function record({ verdict, mistake }) {
    if (["mistake", "wrong"].includes(verdict)) progress.slipMade(key);
    // A value that two different mistakes give does not show which was made.
    const names = checks[shown].mistakes[mistake] ?? [];
    if (new Set(names.map((name) => mistakeTitles[name])).size === 1) progress.mistakeMade(key, names[0]);
  }

  function check(wanted) {
    // A verdict that points to an earlier blank needs that blank's verdict beside it.
    const chosen = wanted.flatMap((label) => [...(verdictOn(label).slips ?? verdictOn(label).doubtful ?? []), label]);
    save([...new Set([...state().checked, ...chosen.map(letters)])]);
    chosen.forEach(annotate);
    chosen.map(verdictOn).forEach(record);
    if (part(".solution")?.open) progress.solutionOpened(key);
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
    const outdated = labels().filter((label) => label === name || (uses[label]?.includes(name) && !isRight(label)));
    save(state().checked.filter((each) => !outdated.map(letters).includes(each)));
    outdated.map(field).flatMap(verdictPlaces).forEach(keepHeight);
    outdated.forEach(annotate);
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
  const dealNext = () => restart((shown + 1) % questions.length);
  part(".next")?.addEventListener("click", () => {
    dealNext();
    tally.textContent = `New numbers: set ${shown + 1} of ${questions.length}.`;
    asked.focus({ preventScroll: true });
    section.firstElementChild.scrollIntoView({ block: "nearest" });
  });
  part(".solution")?.addEventListener("toggle", ({ target }) => target.open && progress.solutionOpened(key));
  progress.onChange((changed, { isFromElsewhere, isReset }) => {
    if (changed === key && isReset) restart(0);
    // The same page in a second tab must not overwrite this one's work with older answers.
    else if (changed === key && isFromElsewhere) show();
    section.classList.toggle("solved", state().solved);
  });

  show();
  part(":scope > .buttons").hidden = false;
  part(".check").hidden = !labels().length;
  return { ...facts, section, dealNext };
}

const practiceTools = (tables, styles, progress) => ({ reader: numberReader(tables), ranges: tables.ranges, styles, progress });

async function startPractice(tables, styles, progress = practiceProgress()) {
  const tools = practiceTools(tables, styles, progress);
  const sections = [...document.querySelectorAll(".practice")];
  const exercises = await Promise.all(sections.map((section) => startExercise(section, tools)));

  // A mixed round borrows the exercise itself, since a copy would repeat its ids. Its place keeps its height meanwhile.
  function lend({ section, dealNext }, stage) {
    const place = document.createElement("p");
    Object.assign(place, { className: "lent", textContent: "This exercise is in the mixed round at the end of the page." });
    place.style.height = `${section.offsetHeight}px`;
    section.replaceWith(place);
    stage.append(section);
    dealNext();
    return () => place.replaceWith(section);
  }

  startReview(document.getElementById("Progress"), progress, lend).cover(exercises);
  fitWideParts();
}
