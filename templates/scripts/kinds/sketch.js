/* global KINDS, startSketchPad */
// The kind `sketch`, for kinds.js. Its twin is grader/kinds/sketch/kind.py.

KINDS.sketch = (() => {
  const areaOf = (box) => box.closest(".part").querySelector("[data-sketch]");
  const partsOf = (text, { entry, longest }) =>
    text.length <= longest && text.toLowerCase().trim().replace(/\s+/g, " ").match(entry);

  function read(text, { reader, tables, box }) {
    const parts = partsOf(text, tables);
    const [peak, spread] = [parts?.[1], parts?.[2]].map((typed) => {
      if (!typed) return undefined;
      const [{ value }, otherMeaning] = reader.readings(typed, false);
      if (otherMeaning) throw new Error(reader.refusalOf(text, tables.cause));
      return Number(value.n) / Number(value.d);
    });
    if (!parts || spread <= 0) throw new Error(reader.refusalOf(text, tables.cause));
    const ratio = spread / JSON.parse(areaOf(box).dataset.sketch).priorSpread;
    const measured = Math.abs(ratio - 1) <= tables.sameWidth ? "as wide" : ratio < 1 ? "narrower" : "wider";
    const width = tables.widths[parts[3]] ?? measured;
    const shown = `a peak at ${Number(peak.toPrecision(6))}, and ${tables.words[width]} the prior`;
    return { shown, value: { peak, spread, width } };
  }

  function share({ peak, spread, width }, target) {
    const isNear = Math.abs(spread - target.spread) <= KINDS.sketch.tables.nearSpread * target.spread;
    const beyond = target.width === "narrower" ? target.spread / spread : spread / target.spread;
    const isOnItsSide = width === target.width && !(beyond >= KINDS.sketch.tables.tooFar);
    return (Number(Math.abs(peak - target.peak) <= target.margin) + Number(isNear || isOnItsSide)) / 2;
  }

  // Only plain decimals are drawn. Any other entry is still read, and said in words.
  function sketchIn(text) {
    const parts = partsOf(text, KINDS.sketch.tables);
    const [peak, spread] = [parts?.[1], parts?.[2]].map((typed) => Number(typed?.replace(",", ".").replace("−", "-")));
    return Number.isFinite(peak) && spread > 0 && spread < Infinity ? { peak, spread } : null;
  }

  // Questions arrive after this script: with the page, when a class page is opened, and with each set of new numbers.
  const started = new WeakSet();
  new MutationObserver(() => {
    for (const box of document.querySelectorAll("input[data-kind=sketch]")) {
      if (!started.has(box) && started.add(box)) startSketchPad(box, areaOf(box), sketchIn);
    }
  }).observe(document, { childList: true, subtree: true });

  return { read, share };
})();
