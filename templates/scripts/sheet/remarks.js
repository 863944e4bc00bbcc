/* exported entryRemarker */
/* global numberReader, KINDS */
// What a marked sheet says under a box. It depends on the entry alone, so it tells nothing about the key.

// Gives the function from a box to its remark and whether that is a warning.
function entryRemarker(tables) {
  // Halves, quarters, tenths and twentieths are far more often exact than rounded.
  const ROUND_DENOMINATOR = 20n;
  let reader;
  try {
    reader = numberReader(tables);
  } catch {
    // An old browser loses the remarks, but can still hand in.
    return () => ["", false];
  }

  function asRead({ value: { n, d } }) {
    if (d === 1n) return String(n);
    const rounded = Number(n) / Number(d);
    if (10n ** 9n % d === 0n) return String(Number(rounded.toPrecision(12)));
    return `${String(d).length < 8 ? `${n}/${d} ` : ""}≈ ${rounded.toPrecision(6)}`;
  }

  function inRange(value, range) {
    if (!range) return true;
    const against = (end) => reader.compare(value, reader.parse(end));
    return against(range.least) >= 0 && (range.greatest === null || against(range.greatest) <= 0);
  }

  function structuredRemark(kind, box) {
    try {
      return [`Read as ${kind.read(box.value, { reader, tables: kind.tables, box }).shown}`, false];
    } catch (error) {
      return [error.message, true];
    }
  }

  return (box) => {
    const { kind } = box.dataset;
    if (reader.isBlank(box.value)) return ["", false];
    if (typeof KINDS !== "undefined" && KINDS[kind]) return structuredRemark(KINDS[kind], box);
    let readings;
    try {
      readings = reader.readingsAs(box.value, kind);
    } catch (error) {
      return [error.message, true];
    }
    const isPlain = /^-?\d*\.?\d+$/.test(box.value.trim());
    const read = isPlain ? "" : `Read as ${readings.map(asRead).join(" or ")}. `;
    const range = tables.ranges[kind];
    if (!readings.some(({ value }) => inRange(value, range))) return [read + range.message, true];
    const { value, figures } = readings[0];
    const digits = Number(box.closest("[data-digits]").dataset.digits);
    if (kind !== "exact" && figures !== null && figures < digits && ROUND_DENOMINATOR % value.d !== 0n) {
      return [`${read}If you rounded, give ${digits} significant figures.`, false];
    }
    return [read.trim(), false];
  };
}
