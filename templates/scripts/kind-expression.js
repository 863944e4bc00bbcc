/* global KINDS, algebraReader, algebraComparer */
// The kind `expression`, for kinds.js.

KINDS.expression = (() => {
  let algebra, compare;

  function read(text, { reader, tables, box }) {
    algebra ??= algebraReader(tables);
    compare ??= algebraComparer(tables, algebra.parts);
    const term = algebra.read(text, JSON.parse(box.dataset.settings), reader);
    return { shown: algebra.text(term), value: term };
  }

  const UNCLEAR = "I cannot tell. Write it so that it has a value over the whole range, with fractions for rounded numbers.";
  return {
    read,
    share: (term, target) => Number(compare(term, target) === "same"),
    shows: (term, mistake) => ["same", "coarse"].includes(compare(term, mistake)),
    isCoarse: (term, target) => compare(term, target) === "coarse",
    whyUnsure: (term, target) => compare(term, target) === "unclear" && UNCLEAR,
  };
})();
