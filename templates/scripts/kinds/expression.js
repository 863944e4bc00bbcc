/* global KINDS, algebraReader, algebraComparer */
// The kind `expression`, for kinds.js.

KINDS.expression = (() => {
  let algebra, compareTerms, otherRange;

  function read(text, { reader, tables, box }) {
    algebra ??= algebraReader(tables);
    compareTerms ??= algebraComparer(tables, algebra.parts);
    otherRange = tables.range.message;
    const term = algebra.read(text, JSON.parse(box.dataset.settings), reader);
    return { shown: algebra.text(term), value: { term, text } };
  }

  // A range may tell something of the key, so only a target has the ranges, and a sheet says nothing of them.
  const compare = ({ term, text }, target) => (algebra.hasOtherRange(text, target.ranges) ? "elsewhere" : compareTerms(term, target));

  const UNCLEAR = "I cannot tell. Write it so that it has a value over the whole range, with fractions for rounded numbers.";
  return {
    read,
    share: (entry, target) => Number(compare(entry, target) === "same"),
    shows: (entry, mistake) => ["same", "coarse"].includes(compare(entry, mistake)),
    isCoarse: (entry, target) => compare(entry, target) === "coarse",
    whyUnsure: (entry, target) => ({ unclear: UNCLEAR, elsewhere: otherRange })[compare(entry, target)],
  };
})();
