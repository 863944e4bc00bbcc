/* exported judge */
// The verdict on a lone blank: its entry is read, and the first band that holds it decides. The bands are the grader's.

const BEST_FIRST = ["right", "carried", "coarse", "mistake", "wrong", "review"];

// Gives {verdict, mistake}; `unreadable` if it could not be read, and `figures` if it was typed as a decimal.
function judge(reader, blank, kind, entry) {
  if (reader.isBlank(entry)) return { verdict: "blank" };
  if (blank.options) {
    const [verdict, , mistake] = blank.options[entry];
    return { verdict, mistake };
  }
  let readings;
  try {
    readings = reader.readings(entry, kind === "odds");
  } catch (error) {
    return { verdict: "review", unreadable: error.message };
  }

  function firstMatch({ value, figures }) {
    const against = (end) => reader.compare(value, reader.parse(end));
    const holds = ([, , , centre, low, high, fractionOnly]) =>
      centre !== null && against(centre) === 0
        ? figures === null || !fractionOnly
        : (low === null || against(low) > 0) && (high === null || against(high) < 0);
    const [verdict, credit, mistake] = blank.bands.find(holds) ?? ["wrong", 0, null];
    return { verdict, credit, mistake, value, figures };
  }

  const key = reader.parse(blank.bands.find(([verdict]) => verdict === "right")[3]);
  function distance({ value }) {
    const gap = value.n * key.d - key.n * value.d;
    return { n: gap < 0n ? -gap : gap, d: value.d * key.d };
  }

  // Of the two readings of 1,234 the reader gets the better.
  return readings
    .map(firstMatch)
    .sort(
      (one, other) =>
        other.credit - one.credit ||
        BEST_FIRST.indexOf(one.verdict) - BEST_FIRST.indexOf(other.verdict) ||
        reader.compare(distance(one), distance(other)),
    )[0];
}
