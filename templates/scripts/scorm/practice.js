/* exported startScormPractice */
/* global scormSession, packProgress, unpackProgress */
// Practice inside a course system: the pages in the frame keep their progress here, and the share solved is the score.

function startScormPractice(exercises, start) {
  const [TURN, PAUSE, RETRY] = [200, 2000, 15000];
  const session = scormSession({ outlastsCompletion: true });
  const stored = session?.load();
  const records = unpackProgress(stored ?? {}, exercises);
  const keys = Object.keys(exercises);
  const [score, saving] = ["score", "saving"].map((id) => document.getElementById(id));
  const solved = () => keys.filter((key) => records.get(key)?.solved).length;
  const percentage = () => Math.round((solved() / keys.length) * 10000) / 100;
  const report = () => session.report(packProgress(records, exercises), percentage());
  const mayWrite = session && !session.isReadOnly;
  let [timer, isUnsaved, isSaving] = [0, false, false];

  function say(words, isFailure = false) {
    score.textContent = `${solved()} of ${keys.length} solved`;
    if (saving.textContent !== words) saving.textContent = words;
    // On a phone, the course's own page may have scrolled the bar away.
    if (isFailure && !saving.classList.contains("failed")) saving.scrollIntoView({ block: "nearest" });
    saving.classList.toggle("failed", isFailure);
  }

  // One at a time, since an earlier save could otherwise arrive after a later one.
  async function save() {
    if (isSaving) return saveAfter(TURN);
    clearTimeout(timer);
    [isUnsaved, isSaving] = [false, true];
    const isStored = await report();
    isSaving = false;
    if (isStored) {
      if (!isUnsaved) say("Saved in your course.");
    } else {
      say("Not saved yet. Keep this page open, and check that you are online and logged in.", true);
      saveAfter(RETRY);
    }
  }

  function saveAfter(wait) {
    clearTimeout(timer);
    [timer, isUnsaved] = [setTimeout(save, wait), true];
  }

  window.courseStore = {
    load: (key) => structuredClone(records.get(key) ?? {}),
    save(key, record) {
      const standing = (each) => `${Boolean(each?.solved)} ${each?.opened?.length ?? 0}`;
      const isUrgent = standing(record) !== standing(records.get(key));
      records.delete(key);
      records.set(key, structuredClone(record));
      if (!mayWrite) say(saving.textContent, true);
      else if (isUrgent) save();
      else saveAfter(PAUSE);
    },
  };

  // A phone may close a hidden page without another word.
  document.addEventListener("visibilitychange", () => isUnsaved && save());
  addEventListener("pagehide", () => {
    if (isUnsaved) report();
    session?.finish();
  });

  if (!session) say("Nothing is saved: open this activity inside your course.", true);
  else if (!mayWrite) say("This is a preview, so nothing is saved.", true);
  else if (!stored) say("Your earlier progress could not be read. Tell your teacher before you go on.", true);
  else say("Your progress is saved in your course.");
  // The teacher may have added exercises since the last visit, or its last save may have been cut short.
  const isOutOfDate = () => session.score !== percentage() || session.isCompleted !== (percentage() === 100);
  if (mayWrite && records.size && isOutOfDate()) save();
  document.querySelector("iframe").src = start;
}
