/* exported judge */
/* global judgeStructured */
// The verdict on a lone blank: its entry is read, and the first band that holds it decides. The bands are the grader's.

const BEST_FIRST = ["right", "carried", "coarse", "mistake", "wrong", "review"];

function firstBand(reader, bands, value, isExact) {
  // A band's ends are measured from its value, if it has one.
  function holds([, , , centre, low, high, fractionOnly]) {
    const origin = reader.parse(centre ?? "0");
    const gap = { n: value.n * origin.d - origin.n * value.d, d: value.d * origin.d };
    const against = (end) => reader.compare(gap, reader.parse(end));
    if (centre !== null && !gap.n) return isExact || !fractionOnly;
    return (low === null || against(low) > 0) && (high === null || against(high) < 0);
  }
  return bands.find(holds) ?? ["wrong", 0, null];
}

// Gives {verdict, mistake}; `unreadable` if it could not be read, and `figures` if it was typed as a decimal.
// A decimal that was judged by its two figures `isShort`, and if it is right the key is given `inFull`.
// One that `isNear` the key may be no more than roughly rounded.
function judge(reader, blank, kind, entry, box) {
  if (reader.isBlank(entry)) return { verdict: "blank" };
  if (blank.options) {
    const [verdict, , mistake] = blank.options[entry];
    return { verdict, mistake };
  }
  if (!blank.bands) return judgeStructured(reader, blank, box, entry);
  let readings;
  try {
    readings = reader.readingsAs(entry, kind);
  } catch (error) {
    return { verdict: "review", unreadable: error.message };
  }

  // The zero of 120 only holds its place.
  const hasTwoFigures = ({ n, d }, figures) =>
    figures !== null && (figures <= 2 || (d === 1n && figures === String(n).replace("-", "").length));

  function firstMatch({ value, figures }) {
    const against = (end) => reader.compare(value, reader.parse(end));
    const bandFor = (isExact) => firstBand(reader, blank.bands, value, isExact);
    const short = blank.short?.answers.find(([, , , rounded]) => against(rounded) === 0);
    const isShort = Boolean(short) && hasTwoFigures(value, figures);
    let band = isShort ? short : bandFor(figures === null);
    // A reader who was asked for the third figure, and gave a zero, means just that number.
    if (short && !isShort && band[0] === "coarse") band = bandFor(true);
    const [verdict, credit, mistake] = band;
    const inFull = isShort && verdict === "right" ? blank.short.key : undefined;
    return { verdict, credit, mistake, value, figures, isShort, inFull };
  }

  const key = reader.parse(blank.key);
  function distance({ value }) {
    const gap = value.n * key.d - key.n * value.d;
    return { n: gap < 0n ? -gap : gap, d: value.d * key.d };
  }

  // Of the two readings of 1,234 the reader gets the better.
  const [best] = readings
    .map(firstMatch)
    .sort(
      (one, other) =>
        other.credit - one.credit ||
        BEST_FIRST.indexOf(one.verdict) - BEST_FIRST.indexOf(other.verdict) ||
        reader.compare(distance(one), distance(other)),
    );
  const third = { n: key.n < 0n ? -key.n : key.n, d: key.d * 3n };
  return { ...best, isNear: reader.compare(distance(best), third) <= 0 };
}
