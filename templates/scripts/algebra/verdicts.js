/* exported algebraComparer */
/* global algebraValues, leastError */
// Whether an entry is the same function as a key, as in grader/algebra/comparison.py, which gives the reasons.

// Gives the function of an entry's term and a Target's for_script().
function algebraComparer(tables, parts) {
  const { valueAt, parse, ln, toFloat, subtract, multiply, divide, size, ZERO, ONE } = algebraValues(tables);
  const settings = tables.comparison;
  const isLess = (a, b) => subtract(a, b).n < 0n;

  function agree(value, wanted) {
    const gap = size(subtract(value, wanted));
    if (value.isExact && wanted.isExact) return !gap.n;
    return !isLess(multiply(wanted.n ? size(wanted) : ONE, parse(`1e-${settings.agreeing}`)), gap);
  }

  function roundings(entry, digits, hasFractions) {
    const numerals = parts(entry)
      .filter((term) => term.numeral)
      .map((term) => {
        const [mantissa, exponent = 0] = term.numeral.split("e");
        const figures = mantissa.replace(".", "").replace(/^0+/, "").length;
        return { term, figures, place: Number(exponent) - (mantissa.split(".")[1] ?? "").length };
      })
      .filter(({ figures }) => figures >= settings.fewest);
    const isLong = ({ figures }) => figures >= digits;
    const halfUnit = ({ term, place }) => [term, parse(`0.5e${place}`)];
    const lastUnit = ({ term, place, figures }) => [term, parse(`0.99e${Math.min(place + figures - digits, -1)}`)];
    const decimals = numerals.filter(({ place }) => place < 0);
    const enough = decimals.filter(isLong).map(lastUnit);
    const tooFew = [...decimals.map(halfUnit), ...enough];
    const whole = hasFractions ? numerals.filter(({ figures }) => figures === digits).map(halfUnit) : [];
    const steps = [["same", []]];
    for (const [likeness, pairs] of Object.entries({ same: enough, coarse: tooFew, unclear: [...whole, ...tooFew] })) {
      const shifts = [...new Map(pairs)];
      if (shifts.length > steps.at(-1)[1].length) steps.push([likeness, shifts.slice(0, settings.rounded)]);
    }
    return steps;
  }

  function reaches(measure, wanted, shifts) {
    const value = measure([]);
    if (agree(value, wanted)) return true;
    if (!shifts.length) return false;
    const isLow = isLess(value, wanted);
    const towards = (pair) => (isLess(value, measure([pair])) === isLow ? pair : [pair[0], subtract(ZERO, pair[1])]);
    const furthest = measure(shifts.map(towards));
    return agree(furthest, wanted) || isLess(furthest, wanted) !== isLow;
  }

  function relativeError(value, wanted) {
    if (!wanted.n) return toFloat(value);
    const ratio = divide(value, wanted);
    return toFloat(ratio.n > 0n ? ln(ratio) : subtract(ratio, ONE));
  }

  function byOneRounding(reached, steps) {
    let error;
    for (const [likeness, shifts] of steps) {
      const errors = (moves) => {
        const moved = shifts.map(([term, shift], at) => [term, multiply(shift, parse(moves[at].toFixed(12)))]);
        return reached.map(([measure, wanted]) => relativeError(measure(moved), wanted));
      };
      error = shifts.length ? leastError(errors, shifts.length, tables.fitting) : 0;
      if (error <= tables.fitting.exact) return likeness;
    }
    return error <= tables.fitting.near ? "unclear" : "different";
  }

  function ifItHasValue(work) {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      return null;
    }
  }

  return (entry, { term: target, probes, upTo, digits, hasFractions }) => {
    const steps = roundings(entry, digits, hasFractions);
    const reached = [];
    for (const [point, reference] of probes) {
      const measure = (shifts, term = entry) => {
        const value = valueAt(term, point, new Map(shifts));
        if (!reference) return value;
        const other = valueAt(term, reference, new Map(shifts));
        if (upTo === "term") return subtract(value, other);
        return value.n ? divide(value, size(other)) : value;
      };
      ifItHasValue(() => {
        const wanted = measure([], target);
        while (steps.length && !reaches(measure, wanted, steps[0][1])) steps.shift();
        reached.push([measure, wanted]);
      });
      if (!steps.length) return "different";
    }
    if (probes.length - reached.length > settings.gaps) return "unclear";
    return ifItHasValue(() => byOneRounding(reached, steps)) ?? "unclear";
  };
}
