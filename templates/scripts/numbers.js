/* exported numberReader */
// Reads typed numbers exactly as grader/typed does, from that package's script_tables().
function numberReader(tables) {
  const { limits, patterns, brackets } = tables;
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

  function power(base, exponent) {
    if (exponent.d !== 1n || !(base.n || exponent.n)) refuse("power");
    const times = abs(exponent.n);
    if (times > limits.exponent) refuse("exponent");
    if ((bits(base) - 1) * Number(times) > limits.bits) refuse("bits");
    const value = { n: base.n ** times, d: base.d ** times };
    return exponent.n < 0n ? divide(fraction(1n), value) : bounded(value);
  }

  function literal([, whole, decimals = "", repeat = "", exponent = "0"]) {
    const nines = BigInt("9".repeat(repeat.length) || 1);
    const digits = { n: BigInt(whole + decimals) * nines + BigInt(repeat), d: nines * tenTo(decimals.length).n };
    return multiply(digits, power(fraction(10n), fraction(BigInt(exponent))));
  }

  function evaluate(text) {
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
      while (["*", "/", "("].includes(peek())) {
        if (operator === "/" && peek() === "(") refuse("order");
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

    function atom() {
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
      return take(brackets[opener]) ? value : refuse("brackets");
    }

    let value = sum();
    if (take(":")) value = divide(value, sum());
    if (tokens.length) refuse(Object.values(brackets).includes(peek()) ? "brackets" : "form");
    return value;
  }

  function side(text) {
    const value = evaluate(text);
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

  function readings(text, odds) {
    try {
      return meanings(text, odds);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const shown = text.replace(blanks, " ").trim();
      const cut = start(shown, limits.quoted);
      const entry = cut.replace(new RegExp(patterns.unprintable, "gu"), "\ufffd") + (cut === shown ? "" : "…");
      const parts = { entry, cause: tables.causes[error.message] };
      throw new Error(tables.message.replace(/\{(\w+)\}/g, (_, name) => parts[name]), { cause: error });
    }
  }

  return { readings, isBlank, compare, parse: (text) => fraction(...text.split("/").map(BigInt)) };
}
