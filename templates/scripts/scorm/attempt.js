/* exported scormAttempt */
/* global inPieces, browserDatabase */
// One student's attempt at a marked sheet, as the course system holds it.
//
// The session's state brings the answers back on any device. The interactions hold them again, for the report that
// grader/submissions/readers/scorm_report.py reads.

// `state` is what the session loaded.
function scormAttempt(session, state) {
  // A response may have 255 characters, and a piece's heading takes up to 32.
  const PIECE_LENGTH = 220;
  const database = browserDatabase();
  const [visit, lastVisit] = [Math.random(), state.visit];
  const sheetName = ({ student, sheet }) => `${student} ${sheet}`;
  const backupKey = (about) => JSON.stringify(["unsaved", about.set, sheetName(about), session.learner]);
  const stored = { ...state.sheets };
  Object.assign(state, { visit, sheets: { ...stored } });
  // A course system may take an attempt that ends with no status for a completed one.
  if (session.isNew) session.save(state);

  // The draft and the handed-in answers take turns, so that a window left open cannot write over what was handed in.
  function interactions(line, isHandedIn) {
    const pieces = inPieces(line, PIECE_LENGTH);
    return (stamp) =>
      pieces.flatMap((piece, at) => {
        const response = (kind) => `bq1 ${kind} ${stamp} ${at + 1}/${pieces.length} [${piece}]`;
        return [
          { id: `bq1-draft-${at + 1}`, response: response("draft") },
          { id: `bq1-final-${at + 1}`, response: isHandedIn ? response("final") : undefined },
        ];
      });
  }

  async function save(about, entries, line, isHandedIn) {
    state.sheets[sheetName(about)] = entries;
    const handedIn = isHandedIn ? Date.now() : undefined;
    const isStored = await session.save({ ...state, handedIn }, interactions(line, isHandedIn));
    if (isStored) stored[sheetName(about)] = entries;
    return isStored;
  }

  return {
    entries: (about) => stored[sheetName(about)] ?? {},
    saveDraft: (about, entries, line) => save(about, entries, line, false),
    handIn: async (about, entries, line) => (await save(about, entries, line, true)) && session.complete(),
    rememberIdentifier(identifier) {
      state.identifier = identifier;
      if (identifier) session.save(state);
    },

    // The browser holds answers only until the course system has them, so a shared computer is left with none.
    backUp: (about, entries) => database.save(backupKey(about), { visit, entries, before: stored[sheetName(about)] }),
    dropBackup: (about) => database.remove(backupKey(about)),
    // The entries that never reached the course system, except those since changed on another device.
    async unsaved(about) {
      const [backup] = await database.startingWith(backupKey(about));
      if (!backup) return {};
      const { entries, before = {} } = backup.value;
      const now = (label) => stored[sheetName(about)]?.[label] ?? "";
      const isNewest = (label) => backup.value.visit === lastVisit || now(label) === (before[label] ?? "");
      return Object.fromEntries(Object.entries(entries).filter(([label, text]) => text !== now(label) && isNewest(label)));
    },
  };
}
