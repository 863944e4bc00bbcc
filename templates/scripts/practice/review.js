/* exported startReview */
/* global element */
// The end of a page: how each idea stands, the mistakes that recur, and a mixed round on the weakest ideas.

const STANDINGS = {
  weak: "✗ Needs work",
  helped: "≈ Solved, not yet mastered",
  untried: "– Not yet solved",
  mastered: "✓ Mastered",
};
const ROUND_LENGTH = 3;

function standingOf(records) {
  const isTroubled = ({ hasSlipped, slips, opened, solved }) => (hasSlipped || slips || opened.length) && !solved;
  if (records.some(isTroubled)) return "weak";
  if (records.some(({ solved, mastered }) => solved && !mastered)) return "helped";
  return records.some(({ mastered }) => mastered) ? "mastered" : "untried";
}

// An idea is what one template practises, however often the page uses it.
function ideasOf(exercises, progress) {
  return [...new Set(exercises.map(({ idea }) => idea))].map((name) => {
    const own = exercises.filter(({ idea }) => idea === name);
    const records = own.map(({ key }) => progress.of(key));
    const trouble = records.reduce((sum, { slips, opened }) => sum + slips + opened.length, 0);
    const weakest = own.find(({ key }) => !progress.of(key).mastered && progress.of(key).slips);
    const exercise = weakest ?? own.find(({ key }) => !progress.of(key).mastered) ?? own[0];
    return { name, standing: standingOf(records), trouble, exercise };
  });
}

// Those made on two sets of numbers or more, until every exercise in which they were made is mastered.
function recurringMistakes(exercises, progress) {
  const found = new Map();
  for (const { key, idea, mistakeTitles } of exercises) {
    for (const [name, variants] of Object.entries(progress.of(key).mistakes)) {
      const title = mistakeTitles[name];
      if (!found.has(title)) found.set(title, { title, times: new Set(), ideas: new Set(), isMended: true });
      const mistake = found.get(title);
      variants.forEach((variant) => mistake.times.add(`${key} ${variant}`));
      mistake.ideas.add(idea);
      mistake.isMended &&= progress.of(key).mastered;
    }
  }
  const recurring = [...found.values()].filter(({ title, times, isMended }) => title && times.size > 1 && !isMended);
  return recurring.sort((one, other) => other.times.size - one.times.size);
}

// The weakest come first. Others fill the round up, so that the reader has to tell which method a question needs.
function weakestIdeas(ideas) {
  const rank = ({ standing }) => Object.keys(STANDINGS).indexOf(standing);
  return [...ideas].sort((one, other) => rank(one) - rank(other) || other.trouble - one.trouble).slice(0, ROUND_LENGTH);
}

// `lend(exercise, stage)` puts an exercise on the stage with new numbers, and gives the function that takes it away.
function mixedRound(lend, onEnd) {
  const [place, stage] = [element("p", { class: "tag", tabindex: -1 }), element("div")];
  const [next, stop] = ["primary", "quiet"].map((look) => element("button", { type: "button", class: look }));
  const frame = element("div", { class: "round" }, place, stage, element("p", { class: "buttons" }, next, stop));
  let [waiting, length, takeAway] = [[], 0, null];
  frame.hidden = true;
  stop.textContent = "Stop";

  async function advance() {
    takeAway?.();
    takeAway = null;
    frame.hidden = !waiting.length;
    if (frame.hidden) return onEnd();
    const exercise = waiting.shift();
    place.textContent = `Mixed round: question ${length - waiting.length} of ${length}`;
    next.textContent = waiting.length ? "Next question" : "Finish the round";
    stop.hidden = !waiting.length;
    next.disabled = true;
    takeAway = await lend(exercise, stage);
    next.disabled = false;
    place.focus({ preventScroll: true });
    return place.scrollIntoView();
  }

  function start(exercises) {
    [waiting, length] = [exercises, exercises.length];
    advance();
  }

  next.addEventListener("click", advance);
  stop.addEventListener("click", () => start([]));
  return { frame, start };
}

// `footer` holds the count of exercises solved, and the button that resets them. The rest goes above it.
function startReview(footer, progress, lend) {
  let allExercises = [];
  const solvable = () => allExercises.filter(({ canBeSolved }) => canBeSolved);
  const [count, reset] = [footer.querySelector("strong"), footer.querySelector("button")];
  const [ideaList, mistakeList] = [element("ul", { class: "ideas" }), element("ul")];
  const mistakes = element("div", {}, element("h3", {}, "Mistakes that keep coming back"), mistakeList);
  const offer = element("button", { type: "button", class: "primary" }, "Start a mixed round on your weakest ideas");
  const heading = element("h2", { tabindex: -1 }, "How you are doing");
  const meaning = "An idea is mastered once you get a whole set of its numbers right at the first try, without the solution.";
  const summary = element("div", {}, heading, element("p", { class: "form" }, meaning), ideaList, mistakes, offer);
  const round = mixedRound(lend, () => {
    summary.hidden = false;
    heading.focus();
  });
  const review = element("section", { class: "review", "aria-label": "How you are doing" }, summary, round.frame);

  function summarise() {
    const exercises = solvable();
    const keys = exercises.map(({ key }) => key);
    review.hidden = !exercises.length;
    const ideas = ideasOf(exercises, progress);
    const standing = (name) => element("b", { "data-standing": name }, STANDINGS[name]);
    ideaList.replaceChildren(...ideas.map((idea) => element("li", {}, element("span", {}, idea.name), standing(idea.standing))));
    const recurring = recurringMistakes(exercises, progress);
    const where = (ideas) => new Intl.ListFormat("en-GB").format([...ideas].map((idea) => `“${idea}”`));
    const line = ({ title, times, ideas }) => [element("b", {}, title), `: ${times.size} times, in ${where(ideas)}.`];
    mistakeList.replaceChildren(...recurring.map((mistake) => element("li", {}, ...line(mistake))));
    mistakes.hidden = !recurring.length;
    offer.hidden = !ideas.some((idea) => ["weak", "helped"].includes(idea.standing));
    const text = `Exercises solved: ${progress.countSolved(keys)} of ${keys.length}.`;
    if (count.textContent !== text) count.textContent = text;
  }

  offer.addEventListener("click", () => {
    summary.hidden = true;
    round.start(weakestIdeas(ideasOf(solvable(), progress)).map(({ exercise }) => exercise));
  });
  reset.addEventListener("click", () => {
    if (!confirm("Clear all your answers and progress on this page?")) return;
    round.start([]);
    allExercises.forEach(({ key }) => progress.reset(key));
    for (const answer of document.querySelectorAll(".question details")) answer.open = false;
  });
  progress.onChange(summarise);
  return {
    // Says which exercises the review is of. In a notebook they come and go.
    cover(exercises) {
      allExercises = exercises;
      summarise();
      if (!review.isConnected) footer.before(review);
      footer.hidden = false;
    },
  };
}
