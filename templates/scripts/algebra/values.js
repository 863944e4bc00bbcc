/* exported algebraValues */
// A term's value at a point, as in grader/algebra/evaluation.py. A value is {n, d, isExact}, with d positive and not in
// lowest terms. Where there is no value, or one past the limits, a RangeError is thrown.
function algebraValues({ limits }) {
  const bits = (whole) => 4 * (whole < 0n ? -whole : whole).toString(16).length;
  function noValue() {
    throw new RangeError("no value");
  }

  function fraction(n, d = 1n, isExact = true) {
    if (!d) noValue();
    if (d < 0n) [n, d] = [-n, -d];
    if (!n) return { n, d: 1n, isExact };
    const [top, bottom] = [bits(n), bits(d)];
    if (Math.abs(top - bottom) * Math.LN2 > limits.growth) noValue();
    const KEPT = 128;
    const spare = BigInt(Math.max(Math.min(top, bottom) - KEPT, 0));
    if (isExact && Math.min(top, bottom) <= 2 * limits.bits) return { n, d, isExact };
    return { n: n >> spare, d: d >> spare, isExact: false };
  }

  // "3/8", "0.375" or "3.75e-1".
  function parse(text, isExact = true) {
    if (text.includes("/")) return fraction(...text.split("/").map(BigInt));
    const [mantissa, exponent = 0] = text.split("e");
    const [whole, decimals = ""] = mantissa.split(".");
    const place = Number(exponent) - decimals.length;
    const [digits, scale] = [BigInt(whole + decimals), 10n ** BigInt(Math.abs(place))];
    return place < 0 ? fraction(digits, scale, isExact) : fraction(digits * scale, 1n, isExact);
  }

  const [ZERO, ONE] = [fraction(0n), fraction(1n)];
  const add = (a, b) => fraction(a.n * b.d + b.n * a.d, a.d * b.d, a.isExact && b.isExact);
  const subtract = (a, b) => add(a, { ...b, n: -b.n });
  const multiply = (a, b) => fraction(a.n * b.n, a.d * b.d, a.isExact && b.isExact);
  const divide = (a, b) => multiply(a, { ...b, n: b.d, d: b.n });
  const size = (a) => (a.n < 0n ? { ...a, n: -a.n } : a);
  const wholeOf = (a) => (a.isExact && a.n % a.d === 0n ? a.n / a.d : null);
  const fromFloat = (x) => (Number.isFinite(x) ? parse(x.toExponential(17), false) : noValue());

  // A value as a float near 1 and a power of two, since the value itself may be far beyond a float's range.
  function scaled({ n, d }) {
    const twos = bits(n) - bits(d);
    const shift = BigInt(80 - twos);
    return [Number(shift < 0n ? n / (d << -shift) : (n << shift) / d) / 2 ** 80, twos];
  }

  function toFloat(a) {
    const [near, twos] = scaled(a);
    return near * 2 ** twos;
  }

  function expOfFloat(x) {
    if (!(Math.abs(x) <= limits.growth)) noValue();
    const twos = Math.round(x / Math.LN2);
    const scale = fraction(1n << BigInt(Math.abs(twos)));
    return (twos < 0 ? divide : multiply)(fromFloat(Math.exp(x - twos * Math.LN2)), scale);
  }

  const exp = (a) => (a.n ? expOfFloat(toFloat(a)) : ONE);

  function ln(a) {
    if (a.n <= 0n) noValue();
    const [near, twos] = scaled(a);
    const excess = toFloat(subtract(a, ONE));
    return fromFloat(Math.abs(excess) < 0.5 ? Math.log1p(excess) : Math.log(near) + twos * Math.LN2);
  }

  function power(base, exponent) {
    const times = wholeOf(exponent);
    const count = times < 0n ? -times : times;
    if (times !== null && base.isExact && Math.max(bits(base.n), bits(base.d)) * Number(count) <= 2 * limits.bits) {
      return times < 0n ? fraction(base.d ** count, base.n ** count) : fraction(base.n ** count, base.d ** count);
    }
    if (!base.n && exponent.n > 0n) return base;
    if (base.n < 0n && times !== null) return multiply(fraction(times % 2n ? -1n : 1n), power(size(base), exponent));
    return exp(multiply(exponent, ln(base)));
  }

  function gamma(a) {
    if (a.n <= 0n) noValue();
    const count = wholeOf(a);
    if (count && count <= limits.factorial) {
      let product = 1n;
      for (let k = 2n; k < count; k++) product *= k;
      return fraction(product);
    }
    // Stirling's series is good to fourteen figures from 20 up, and Γ(x) = Γ(x + 1) / x gets there.
    let [x, below] = [toFloat(a), 0];
    for (; x < 20; x++) below += Math.log(x);
    const series = 1 / (12 * x) - 1 / (360 * x ** 3) + 1 / (1260 * x ** 5) - 1 / (1680 * x ** 7);
    return expOfFloat((x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + series - below);
  }

  const factorial = (a) => gamma(add(a, ONE));
  const operations = {
    "+": add,
    "-": subtract,
    "*": multiply,
    "/": divide,
    "^": power,
    negative: (a) => subtract(ZERO, a),
    abs: size,
    max: (a, b) => (subtract(a, b).n < 0n ? b : a),
    min: (a, b) => (subtract(a, b).n < 0n ? a : b),
    sqrt: (a) => power(a, parse("1/2")),
    exp,
    ln,
    gamma,
    factorial,
    choose: (n, k) => divide(divide(factorial(n), factorial(k)), factorial(subtract(n, k))),
    beta: (a, b) => multiply(divide(gamma(a), gamma(add(a, b))), gamma(b)),
    pi: () => fromFloat(Math.PI),
    e: () => exp(ONE),
    constant: () => ONE,
  };

  // `shifts` maps numerals to how much greater they are to be taken than they were typed.
  function valueAt(term, point, shifts) {
    if (term.variable) return parse(point[term.variable]);
    if (term.float !== undefined) return fromFloat(term.float);
    if (term.numeral) return add(parse(term.numeral), shifts?.get(term) ?? ZERO);
    return operations[term.name](...term.operands.map((operand) => valueAt(operand, point, shifts)));
  }

  return { valueAt, parse, ln, toFloat, subtract, multiply, divide, size, ZERO, ONE };
}
