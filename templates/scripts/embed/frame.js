/* exported startFrame */
/* global unpacked, startExercise, exerciseFacts, practiceTools, practiceProgress, startReview */
/* global fitWideParts, keepWidePartsFitted */
// The part of embedding that runs in a frame, which holds one exercise, one figure or the reader's progress.

// The styles follow the reader's system, but here they must follow the host.
function schemeSetter() {
  const darkRules = [...document.styleSheets[0].cssRules].filter((rule) => rule.conditionText?.includes("scheme: dark"));
  return (scheme) => {
    document.documentElement.style.colorScheme = scheme;
    for (const rule of darkRules) rule.media.mediaText = scheme === "dark" ? "screen" : "not all";
  };
}

// Gives the function that is told the packed contents of the host's exercises, whenever those change.
function startProgress(footer, tools) {
  const known = new Map();
  let latest;

  async function read(packed) {
    const holder = Object.assign(document.createElement("div"), { innerHTML: await unpacked(packed) });
    const section = holder.querySelector(".practice");
    return { ...(await exerciseFacts(section)), holder, section };
  }

  // A copy of the exercise, which shares its record with the one in the host's page.
  async function lend(exercise, stage) {
    stage.append(exercise.holder);
    exercise.started ??= await startExercise(exercise.section, tools);
    exercise.started.dealNext();
    return () => exercise.holder.remove();
  }

  const review = startReview(footer, tools.progress, lend);
  return async (contents) => {
    latest = contents;
    for (const packed of contents) if (!known.has(packed)) known.set(packed, read(packed));
    const exercises = await Promise.all(contents.map((packed) => known.get(packed)));
    if (contents === latest) review.cover([...new Map(exercises.map((each) => [each.key, each])).values()]);
  };
}

async function startFrame(tables, styles) {
  const tell = (message) => parent.postMessage(message, "*");
  const tellHeight = () => tell({ height: Math.ceil(document.body.getBoundingClientRect().height) });
  const tools = practiceTools(tables, styles, practiceProgress());
  const [section, footer] = [document.querySelector(".practice"), document.getElementById("Progress")];
  const [setScheme, cover] = [schemeSetter(), footer && startProgress(footer, tools)];

  // A frame is as tall as its content, so it is the host that must scroll.
  window.scrollBy = (_, scroll) => {
    tellHeight();
    tell({ scroll });
  };
  addEventListener("message", ({ source, data }) => {
    if (source !== parent) return;
    if (data.scheme) setScheme(data.scheme);
    if (data.exercises) cover(data.exercises);
  });
  new ResizeObserver(tellHeight).observe(document.body);
  keepWidePartsFitted();
  tell({ isReady: true });
  if (section) await startExercise(section, tools);
  fitWideParts();
  // Browsers do not lay out a frame that is out of sight until they are asked to.
  tellHeight();
}
