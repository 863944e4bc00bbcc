/* exported judgeInTurn */
/* global judge */
// A blank's verdict in the light of the reader's earlier entries. What each named mistake leads to comes with the page.

// `carried` is as in exercises/selfcheck/follow_through.py.
function isCarried(reader, blank, carried, entry, box) {
  if (blank.options) return carried.includes(entry);
  if (!blank.bands) return judge(reader, carried, box.dataset.kind, entry, box).verdict === "right";
  return reader.readingsAs(entry, box.dataset.kind).some(({ value, figures }) => {
    if (carried.length === 1) return reader.compare(value, reader.parse(carried[0])) === 0;
    const [[low, high], number] = [carried, Number(value.n) / Number(value.d)];
    // Where two figures will do for the key, they do here.
    const isShort = blank.short && figures !== null && figures <= 2;
    return (low < number && number < high) || (isShort && number === Number(((low + high) / 2).toPrecision(2)));
  });
}

// As `judge`, but the verdict may be "carried", with the labels of the `slips` that the entry follows from.
// A wrong one lists the `doubtful` blanks that it is worked out from. `boxOf` gives a label's box.
function judgeInTurn(reader, { blanks, mistakes, uses }, label, entries, boxOf) {
  const alone = (each) => judge(reader, blanks[each], boxOf(each).dataset.kind, entries[each], boxOf(each));
  const judged = alone(label);
  if (["right", "blank"].includes(judged.verdict) || judged.unreadable) return judged;
  const wasMade = ([earlier, name]) => mistakes[alone(earlier).mistake]?.includes(name);
  for (const [start, carried] of blanks[label].follows ?? []) {
    if (Object.entries(start).every(wasMade) && isCarried(reader, blanks[label], carried, entries[label], boxOf(label))) {
      return { verdict: "carried", slips: Object.keys(start) };
    }
  }
  if (judged.verdict !== "wrong") return judged;
  return { ...judged, doubtful: uses[label]?.filter((each) => ["mistake", "wrong"].includes(alone(each).verdict)) };
}
