/* exported numberReader */
// Reads typed numbers exactly as grader/typed does, from that package's script_tables().
function numberReader(tables) {
  const { limits, patterns, brackets, precision, impliedTimes } = tables;
  const words = new Map(Object.entries(tables.words));
  const rules = tables.rules.map(([pattern, ...rest]) => [new RegExp(pattern, "g"), ...rest]);
  const blanks = new RegExp(patterns.blanks, "g");

  class Refusal extends Error {}
  function refuse(cause) {
    throw new Refusal(cause);
  }

  // A fraction is {n, d} in lowest terms, with d positive.
  const abs = (n) => (n < 0n ? -n : n);
  function fraction(n, d = 1n) {
    if (!d) refuse("zero");
    let [a, b] = [abs(n), abs(d)];
    while (b) [a, b] = [b, a % b];
    if (d < 0n) a = -a;
    return { n: n / a, d: d / a };
  }
  const negated = (a) => ({ n: -a.n, d: a.d });
  const size = (a) => ({ n: abs(a.n), d: a.d });
  const bits = (a) => (abs(a.n) > a.d ? abs(a.n) : a.d).toString(2).length;
  const bounded = (a) => (bits(a) > limits.bits ? refuse("bits") : a);
  const add = (a, b) => bounded(fraction(a.n * b.d + b.n * a.d, a.d * b.d));
  const multiply = (a, b) => bounded(fraction(a.n * b.n, a.d * b.d));
  const divide = (a, b) => multiply(a, { n: b.d, d: b.n });
  const tenTo = (k) => (k < 0 ? { n: 1n, d: 10n ** BigInt(-k) } : { n: 10n ** BigInt(k), d: 1n });

  function compare(a, b) {
    const gap = a.n * b.d - b.n * a.d;
    return gap < 0n ? -1 : gap > 0n ? 1 : 0;
  }

  function wholePower(base, exponent) {
    if (!(base.n || exponent.n)) refuse("power");
    const times = abs(exponent.n);
    if (times > limits.exponent) refuse("exponent");
    if ((bits(base) - 1) * Number(times) > limits.bits) refuse("bits");
    const value = { n: base.n ** times, d: base.d ** times };
    return exponent.n < 0n ? divide(fraction(1n), value) : bounded(value);
  }

  function literal([, whole, decimals = "", repeat = "", exponent = "0"]) {
    const nines = BigInt("9".repeat(repeat.length) || 1);
    const digits = { n: BigInt(whole + decimals) * nines + BigInt(repeat), d: nines * tenTo(decimals.length).n };
    return multiply(digits, wholePower(fraction(10n), fraction(BigInt(exponent))));
  }

  // The power of ten of a number's first figure.
  function magnitude(a) {
    const guess = String(abs(a.n)).length - String(a.d).length;
    return compare(size(a), tenTo(guess)) < 0 ? guess - 1 : guess;
  }

  function rounded(a, figures) {
    if (!a.n) return fraction(0n);
    const unit = tenTo(magnitude(a) - figures + 1);
    const count = (2n * abs(a.n) * unit.d + a.d * unit.n) / (2n * a.d * unit.n);
    return fraction((a.n < 0n ? -count : count) * unit.n, unit.d);
  }

  // The twin of irrational.py. Math.exp and Math.log differ between browsers, so these are series in whole numbers.
  function approximations(figures) {
    const ONE = 10n ** BigInt(3 * figures);
    const argument = (a) => rounded(a, figures + precision.guard);
    const scaled = (a) => (a.n * ONE) / a.d;

    // ln x = 2 (z + z³/3 + z⁵/5 + ...), where z = (x - 1) / (x + 1).
    function lnNearOne(x) {
      const z = ((x - ONE) * ONE) / (x + ONE);
      let sum = 0n;
      for (let k = 1n, term = z; term; k += 2n, term = (term * z * z) / (ONE * ONE)) sum += term / k;
      return 2n * sum;
    }

    function result(a) {
      steps.areUsed = true;
      return rounded(a, figures);
    }

    const steps = {
      areUsed: false,
      pi: () => result(literal(tables.pi.match(patterns.number))),
      exp(a) {
        if (compare(size(a), fraction(BigInt(limits.exponent))) > 0) refuse("exponent");
        const HALVINGS = 16n;
        const x = scaled(size(argument(a))) >> HALVINGS;
        let sum = 0n;
        for (let k = 1n, term = ONE; term; term = (term * x) / (ONE * k++)) sum += term;
        for (let k = 0n; k < HALVINGS; k++) sum = (sum * sum) / ONE;
        return result(a.n < 0n ? { n: ONE, d: sum } : { n: sum, d: ONE });
      },
      ln(a) {
        if (a.n <= 0n) refuse("domain");
        const { n, d } = argument(a);
        const twos = BigInt(n.toString(2).length - d.toString(2).length);
        const near = twos < 0n ? { n: n << -twos, d } : { n, d: d << twos };
        return result({ n: lnNearOne(scaled(near)) + twos * lnNearOne(2n * ONE), d: ONE });
      },
      power(base, exponent) {
        if (base.n < 0n && exponent.d === 1n) {
          const value = steps.power(negated(base), exponent);
          return exponent.n % 2n ? negated(value) : value;
        }
        if (!base.n) return exponent.n < 0n ? refuse("zero") : base;
        const { n, d } = steps.ln(base);
        return steps.exp({ n: exponent.n * n, d: exponent.d * d });
      },
    };
    return steps;
  }

  // Whether two numbers differ by no more than this many figures of the first can hide.
  function isClose(a, b, figures) {
    return abs(a.n * b.d - b.n * a.d) * tenTo(figures).n <= abs(a.n) * b.d;
  }

  // The fraction that a worked-out value really is, if there is one: it is among the continued fraction's convergents.
  function simpleFraction(value) {
    const most = tenTo(precision.fraction).n;
    let [before, last, top, bottom] = [{ n: 0n, d: 1n }, { n: 1n, d: 0n }, abs(value.n), value.d];
    while (bottom) {
      const whole = top / bottom;
      [before, last] = [last, { n: whole * last.n + before.n, d: whole * last.d + before.d }];
      [top, bottom] = [bottom, top % bottom];
      if (last.n > most || last.d > most) break;
      if (isClose(size(value), last, precision.agreeing)) return value.n < 0n ? negated(last) : last;
    }
    return null;
  }

  function evaluate(text, steps) {
    const tokens = (text.match(new RegExp(patterns.token, "g")) || []).reverse();
    const peek = () => tokens[tokens.length - 1] || "";
    const take = (...wanted) => (wanted.includes(peek()) ? tokens.pop() : "");
    let depth = 0;

    function sum() {
      let value = product();
      for (let operator; (operator = take("+", "-")); ) {
        value = add(value, operator === "+" ? product() : negated(product()));
      }
      return value;
    }

    function product() {
      let value = factor();
      let operator = "";
      while (["*", "/", ...impliedTimes].includes(peek())) {
        if (operator === "/" && impliedTimes.includes(peek())) refuse("order");
        operator = take("*", "/");
        value = (operator === "/" ? divide : multiply)(value, factor());
      }
      return value;
    }

    function factor() {
      if (depth++ > limits.nesting) refuse("nesting");
      const sign = take("+", "-");
      let value = atom();
      if (take("%")) value = divide(value, fraction(100n));
      if (take("^")) value = power(value, factor());
      depth--;
      return sign === "-" ? negated(value) : value;
    }

    function power(base, exponent) {
      const isLong = steps.areUsed && BigInt(bits(base)) * abs(exponent.n) > limits.bits / 4;
      return exponent.d === 1n && !isLong ? wholePower(base, exponent) : steps.power(base, exponent);
    }

    function atom() {
      if (take("π")) return steps.pi();
      if (take("ℯ")) return steps.exp(fraction(1n));
      if (take("√")) return power(group(...Object.keys(brackets)), fraction(1n, 2n));
      if (take("⇑")) return steps.exp(group(...Object.keys(brackets)));
      if (take("⇓")) return steps.ln(group(...Object.keys(brackets)));
      if (take("ƒ")) return divide(group("{"), group("{"));
      const number = peek().match(patterns.number);
      if (!number) return group(...Object.keys(brackets));
      const value = literal(number);
      if (/\D/.test(tokens.pop()) || peek() !== "ƒ") return value;
      const part = atom();
      if (part.n <= 0n || part.n >= part.d || peek() === "^") refuse("mixed");
      return add(value, part);
    }

    function group(...openers) {
      const opener = take(...openers) || refuse("form");
      const value = sum();
      return take(brackets[opener]) ? value : refuse(!tokens.length || Object.values(brackets).includes(peek()) ? "brackets" : "form");
    }

    let value = sum();
    if (take(":")) value = divide(value, sum());
    if (tokens.length) refuse(Object.values(brackets).includes(peek()) ? "brackets" : "form");
    return value;
  }

  function approximatedSide(text, value) {
    const figures = precision.kept;
    if (!isClose(value, evaluate(text, approximations(precision.checking)), figures)) refuse("bits");
    const exact = simpleFraction(value);
    if (exact) return { value: exact, figures: null, unit: fraction(0n) };
    return { value: bounded(rounded(value, figures)), figures, unit: tenTo(magnitude(value) - figures + 1) };
  }

  function side(text) {
    const steps = approximations(precision.working);
    const value = evaluate(text, steps);
    if (steps.areUsed) return approximatedSide(text, value);
    const [lone, whole, decimals = "", repeat, exponent = "0", percent] = text.match(patterns.lone) || [];
    if (!lone || repeat) return { value, figures: null, unit: fraction(0n) };
    const figures = (whole + decimals).replace(/^0+/, "").length || 1;
    return { value, figures, unit: tenTo(Number(exponent) - decimals.length - 2 * percent.length) };
  }

  function agrees({ value, figures, unit }, exact) {
    const gap = (times) => ({ n: abs(exact.n * value.d - value.n * exact.d) * times, d: exact.d * value.d });
    if (figures === null || !value.n || (figures === 1 && unit.n === unit.d)) return !gap(1n).n;
    return (
      compare(gap(2n), unit) <= 0 ||
      (compare(gap(1n), unit) < 0 && compare(size(value), size(exact)) < 0) ||
      (figures > tables.floatFigures && compare(gap(tenTo(tables.floatFigures).n), size(exact)) <= 0)
    );
  }

  function workOut(chain) {
    const sides = chain.split("=").map(side);
    const { value, figures } = sides.reduce((best, next) => (compare(next.unit, best.unit) < 0 ? next : best));
    return sides.every((each) => agrees(each, value)) ? { value, figures } : refuse("disagree");
  }

  function unlisted(character) {
    if (character >= " " && character <= "~") return character;
    const code = character.codePointAt(0);
    const zero = tables.zeros.find((zero) => code >= zero && code < zero + 10);
    return zero ? code - zero : tables.other;
  }

  function rewritten(text, odds) {
    const plain = Array.from(text, (character) => tables.characters[character] ?? unlisted(character)).join("");
    let chains = [plain.replace(new RegExp(patterns.word, "g"), (word) => words.get(word) ?? word)];
    for (const [pattern, replacements, cause, only] of rules) {
      if (only === !odds || chains.every((chain) => chain.search(pattern) < 0)) continue;
      if (cause) refuse(cause);
      chains = chains.flatMap((chain) => replacements.map((replacement) => chain.replace(pattern, replacement)));
    }
    return chains;
  }

  const isBlank = (text) => !text.replace(blanks, "");
  // Python counts characters where JavaScript counts their halves.
  const start = (text, length) => Array.from(text.slice(0, 2 * length)).slice(0, length).join("");

  function meanings(text, odds) {
    if (isBlank(text)) refuse("blank");
    if (start(text, limits.length) !== text) refuse("length");
    const found = [];
    const refusals = [];
    for (const chain of rewritten(text, odds)) {
      try {
        const reading = workOut(chain);
        if (found.every((other) => compare(other.value, reading.value))) found.push(reading);
      } catch (refusal) {
        refusals.push(refusal);
      }
    }
    if (!found.length) throw refusals[0];
    return found.length > 2 ? refuse("several") : found;
  }

  function quoted(text) {
    const shown = text.replace(blanks, " ").trim();
    const cut = start(shown, limits.quoted);
    return cut.replace(new RegExp(patterns.unprintable, "gu"), "\ufffd") + (cut === shown ? "" : "…");
  }

  function refusalOf(text, cause) {
    const parts = { entry: quoted(text), cause };
    return tables.message.replace(/\{(\w+)\}/g, (_, name) => parts[name]);
  }

  // As the kind of that name reads its box.
  const readingsAs = (text, kind) => readings(kind === "estimate" ? text.replace(new RegExp(tables.patterns.margin), "") : text, kind === "odds");

  function readings(text, odds) {
    try {
      return meanings(text, odds);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw new Error(refusalOf(text, tables.causes[error.message]), { cause: error });
    }
  }

  return { readingsAs, readings, isBlank, quoted, refusalOf, compare, parse: (text) => fraction(...text.split("/").map(BigInt)) };
}
