/* exported packProgress, unpackProgress */
/* global inPieces, SCORM_STATE_BYTES */
// A reader's records, small enough for a course system. What the score rests on always fits: which exercises are
// solved, and how far the others' solutions were opened. Whole records fill the rest, the latest first.

// `records` maps each key to its record, oldest first. `exercises` has each key's short name and count of variants.
function packProgress(records, exercises) {
  const state = { solved: "", opened: "", records: [] };
  const latestFirst = [...records].reverse().filter(([key]) => exercises[key]);
  for (const [key, { solved, opened }] of latestFirst) {
    const { name } = exercises[key];
    if (solved) state.solved += name;
    else if (opened?.length) state.opened += name + Math.max(...opened).toString(36).padStart(2, "0");
  }
  const bytes = (value) => new TextEncoder().encode(JSON.stringify(value)).length;
  const isTelling = ([, value]) => value && (typeof value !== "object" || Object.values(value).some((each) => each !== ""));
  let room = SCORM_STATE_BYTES - bytes(state);
  for (const [key, record] of latestFirst) {
    const whole = Object.fromEntries(Object.entries(record).filter(isTelling));
    const forms = [whole, { ...whole, entries: undefined, checked: undefined }];
    const fitting = forms.map((form) => [exercises[key].name, form]).find((item) => bytes(item) < room);
    if (fitting) {
      state.records.unshift(fitting);
      room -= bytes(fitting) + 1;
    }
  }
  return state;
}

function unpackProgress({ solved = "", opened = "", records = [] }, exercises) {
  const keys = new Map(Object.entries(exercises).map(([key, { name }]) => [name, key]));
  const byName = new Map(inPieces(solved, 4).map((name) => [name, { solved: true }]));
  for (const piece of inPieces(opened, 6)) {
    // Which solutions were seen is lost, so all up to the furthest count as seen, and the reader goes on after it.
    const [name, count] = [piece.slice(0, 4), parseInt(piece.slice(4), 36) + 1];
    const variant = count % (exercises[keys.get(name)]?.variants ?? 1);
    byName.set(name, { opened: Array.from({ length: count }, (_, at) => at), variant });
  }
  for (const [name, record] of records) {
    byName.delete(name);
    byName.set(name, record);
  }
  return new Map([...byName].filter(([name]) => keys.has(name)).map(([name, record]) => [keys.get(name), record]));
}
