/* exported algebraReader */
// Reads typed algebra exactly as grader/algebra does, from that package's script_tables().
// A term is {name, operands}, {variable} or {numeral}. A scope is one question's script_scope().
function algebraReader(tables) {
  const { limits, patterns, brackets, starts, ranks, printed } = tables;
  const [openers, closers] = [Object.keys(brackets), Object.values(brackets)];
  const rules = tables.rules.map(([pattern, ...rest]) => [new RegExp(pattern, "g"), ...rest]);

  class Refusal extends Error {}
  function refuse(cause, found = "") {
    throw Object.assign(new Refusal(cause), { found });
  }

  const apply = (name, ...operands) => ({ name, operands });
  const parts = (term) => [term, ...(term.operands ?? []).flatMap(parts)];
  const hasLetters = (term) => parts(term).some((part) => part.variable);

  function tokenAt(text, at, names) {
    const matchAt = (pattern) => text.slice(at).match(new RegExp(`^(?:${pattern})`, "u"))?.[0];
    const numeral = matchAt(patterns.numeral);
    if (numeral) return numeral.length > limits.numeral ? refuse("numeral") : [numeral, "numeral", numeral.toLowerCase()];
    if (tables.signs[text[at]]) return [text[at], tables.signs[text[at]], text[at]];
    const name = names.find(([spelling]) => text.startsWith(spelling, at));
    if (name && name[1] !== "unknown" && text[at + name[0].length] !== "_") return name;
    while (at && /^[A-Za-z]{2}/.test(text.slice(at - 1))) at--;
    const stray = matchAt(patterns.stray);
    return stray ? refuse("letter", stray) : refuse("symbols");
  }

  function tokensOf(text, names) {
    const tokens = [];
    for (let at = 0, isSpaced = false; at < text.length; ) {
      if (" ∅".includes(text[at])) {
        isSpaced = text[at++] === " " || isSpaced;
        continue;
      }
      const [spelling, sort, meaning] = tokenAt(text, at, names);
      if (tokens.push({ sort, text: meaning, isSpaced }) > limits.tokens) refuse("tokens");
      [at, isSpaced] = [at + spelling.length, false];
    }
    return tokens;
  }

  // The reasons for each refusal are given in parser.py.
  function parse(tokens) {
    let [at, depth] = [0, 0];
    const peek = (ahead = 0) => tokens[at + ahead] ?? { sort: "", text: "" };
    const isNext = (...sorts) => sorts.includes(peek().sort);
    const take = (...sorts) => (isNext(...sorts) ? tokens[at++].text : "");
    const followsBracket = () => closers.includes(peek(-1).sort);

    function sum() {
      let term = product();
      for (let sign; (sign = take("+", "-")); ) term = apply(sign, term, product());
      return term;
    }

    function product() {
      let term = factor();
      for (let last = term, sign = ""; isNext("*", "/", ...starts); term = apply(sign, term, last)) {
        if (isNext(...starts)) checkUnsignedProduct(sign === "/" && last);
        sign = take("*", "/") || "*";
        last = factor();
      }
      return term;
    }

    function checkUnsignedProduct(divisor) {
      const { isSpaced } = peek();
      const isNewBase = peek(1).sort === "^" && (isSpaced || followsBracket());
      if (isNext("numeral") && !isNewBase && peek(-1).sort !== "!") refuse("raised");
      if (divisor && (hasLetters(divisor) || !(isSpaced && followsBracket()))) refuse("order");
    }

    function factor() {
      if (++depth > limits.nesting) refuse("nesting");
      const isNegative = take("+", "-") === "-";
      let term = atom();
      if (take("!")) term = apply("factorial", term);
      if (isNext("^")) term = power(term, take("^") === "↑");
      depth--;
      return isNegative ? apply("negative", term) : term;
    }

    function power(base, isRaised) {
      const first = Number(isRaised);
      const [isEnclosed, isE] = [openers.includes(peek(first).sort), base.name === "e"];
      const isOne = peek(first + Number(peek(first).sort === "-")).text === "1";
      const exponent = factor();
      const hasComeDown = isRaised && hasLetters(base) && !isNext("/");
      if (!isEnclosed && !hasComeDown && (isE ? mayExtendExponential(exponent) : mayExtendPower(isOne))) refuse("power");
      return isE ? apply("exp", exponent) : apply("^", base, exponent);
    }

    function mayExtendExponential(exponent) {
      if (isNext("/")) return peek(2).sort !== "!";
      return isNext("*", ...starts) && (!hasLetters(exponent) || !(isNext("*") || peek().isSpaced));
    }

    function mayExtendPower(isOne) {
      if (isNext("/")) return isOne;
      return (isNext("variable", "constant") || peek().text === "pi") && !peek().isSpaced && peek(1).sort !== "^";
    }

    function atom() {
      if (isNext("numeral")) return { numeral: take("numeral") };
      if (isNext("variable")) return { variable: take("variable") };
      if (isNext("named")) return apply(take("named"));
      if (take("constant")) return apply("constant");
      if (take("ƒ")) return apply("/", ...group(), ...group());
      return isNext("function") ? call(take("function")) : group()[0];
    }

    function call(name) {
      if (isNext(...openers)) {
        const operands = group(tables.ofTwo.includes(name) ? 2 : 1);
        return name === "ln" && isNext("^") ? refuse("reach") : apply(name, ...operands);
      }
      if (name === "gamma" || tables.ofTwo.includes(name)) refuse("letter", name);
      if (!isNext(...starts)) refuse("form");
      const operand = factor();
      return isNext("/", ...starts) && !isNext("function") ? refuse("reach") : apply(name, operand);
    }

    function group(count = 1) {
      const closer = brackets[take(...openers) || refuse("form")];
      const terms = [sum()];
      while (take(";")) terms.push(sum());
      if (!take(closer)) refuse(isNext("", ...closers) ? "brackets" : "form");
      return terms.length === count ? terms : refuse("form");
    }

    const whole = sum();
    return isNext("") ? whole : refuse(isNext(...closers) ? "brackets" : "form");
  }

  function isOutermost(term, upTo) {
    const joins = upTo === "factor" ? ["*", "/", "negative"] : ["+", "-", "negative"];
    const holdsIt = (operand) => parts(operand).some(({ name }) => name === "constant");
    while (joins.includes(term.name)) term = term.operands.find(holdsIt);
    return (upTo === "term" && term.name === "ln" ? term.operands[0] : term).name === "constant";
  }

  function side(text, scope) {
    const names = [...scope.names, ...tables.names].sort(([one], [other]) => other.length - one.length);
    const tokens = tokensOf(text, names);
    const term = parse(tokens);
    const constants = tokens.filter(({ sort }) => sort === "constant");
    const isSound = !constants.length || (constants.length === 1 && isOutermost(term, scope.upTo));
    return isSound ? term : refuse("constant", constants.at(-1).text);
  }

  function lastSide(sides, scope) {
    const term = side(sides.at(-1), scope);
    const working = sides.slice(new RegExp(`^${patterns.name}$`).test(sides[0]) ? 1 : 0, -1);
    function isFormula(text) {
      try {
        return hasLetters(side(text, scope));
      } catch {
        return false;
      }
    }
    if ((term.variable || !hasLetters(term)) && working.some(isFormula)) refuse("equation");
    return sides.length > 1 && isAboutAnotherThing(sides[0].replaceAll(" ", ""), term, scope) ? refuse("subject") : term;
  }

  function isAboutAnotherThing(left, term, { upTo }) {
    if (!left.match(patterns.logarithm)) return Boolean(left.match(patterns.changed));
    return upTo === "factor" || !(upTo || parts(term).some(({ name }) => name === "ln"));
  }

  // The twin of `contradicts` in ranges.py.
  function hasOtherRange(typed, ranges) {
    const { unspoken, between, pair, number } = tables.range;
    let text = rewritten(typed).remark.replace(new RegExp(unspoken, "g"), "");
    const ends = text.match(between);
    if (ends) text = `${ends[2]}<${ends[1] ?? "_"}<${ends[3]}`;
    const isVariable = (name) => Object.hasOwn(ranges, name);
    return [...text.matchAll(new RegExp(pair, "g"))].some(([, a, sign, b]) => {
      const [lesser, greater] = sign === "<" ? [a, b] : [b, a];
      if (isVariable(lesser) && isVariable(greater)) return ranges[lesser][0] >= ranges[greater][1];
      if (isVariable(lesser) && greater.match(number)) return Number(greater) < ranges[lesser][1];
      return isVariable(greater) && Boolean(lesser.match(number)) && Number(lesser) > ranges[greater][0];
    });
  }

  function rewritten(typed) {
    const characters = Array.from(typed.slice(0, 2 * limits.length + 2));
    if (characters.length > limits.length) refuse("length");
    let text = characters.map((character) => tables.characters[character] ?? character).join("");
    let remark = "";
    for (const [pattern, [replacement], cause] of rules) {
      if (!cause) text = text.replace(pattern, replacement);
      const at = cause ? text.search(pattern) : -1;
      if (at < 0) continue;
      if (cause !== tables.range.cause) refuse(cause);
      [text, remark] = [text.slice(0, at), text.slice(at)];
    }
    return { text, remark };
  }

  const greek = new Map(Object.entries(tables.greek));
  const symbol = (name) => name.replace(/^[a-z]+/, (word) => greek.get(word) ?? word);

  // Throws an Error whose message is for the student. `numbers` is the number reader.
  function read(typed, scope, numbers) {
    try {
      return lastSide(rewritten(typed).text.split(new RegExp(patterns.equals)), scope);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const words = { letters: scope.letters, found: numbers.quoted(symbol(error.found)) };
      const isRespelled = error.message === "letter" && ![error.found, symbol(error.found)].some((each) => typed.includes(each));
      const cause = tables.causes[isRespelled ? "unlisted" : error.message].replace(/\{(\w+)\}/g, (_, name) => words[name]);
      throw new Error(numbers.refusalOf(typed, cause), { cause: error });
    }
  }

  // The twin of readable_text in printing.py.
  const ATOM = 4;
  function text(term, leastRank = 0) {
    if (!term.name) return term.numeral ?? symbol(term.variable);
    return (ranks[term.name] ?? ATOM) >= leastRank ? operationText(term) : `(${operationText(term)})`;
  }

  function operationText({ name, operands }) {
    const [left, right] = operands;
    const [shown, rank] = [printed[name] ?? name, ranks[name]];
    const afterSign = (term, leastRank) => text(term, leastRank).replace(/^−.*/, "($&)");
    if (!rank) return left ? `${shown}(${operands.map((operand) => text(operand)).join(", ")})` : shown;
    if (name === "negative") return `−${afterSign(left, rank)}`;
    if (name === "factorial") return `${text(left, ATOM)}!`;
    if (name === "^") {
      const [below, above] = [left.name === "ln" ? `(${text(left)})` : text(left, ATOM), text(right, ATOM)];
      return below + (/^\d+$/.test(above) ? above.replace(/./g, (digit) => tables.superscripts[digit]) : `^${above}`);
    }
    const leftText = text(left, "*/".includes(name) && left.name === "/" ? ATOM : rank);
    const rightText = afterSign(right, "+*".includes(name) && right.name === name ? rank : rank + 1);
    return name === "/" ? `${leftText}/${rightText}` : `${leftText} ${shown} ${rightText}`;
  }

  return { read, text, parts, hasOtherRange };
}
