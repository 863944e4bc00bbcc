/* global KINDS */
// The kind `symbolic_distribution`, for kinds.js. Its twin is grader/kinds/symbolic/distribution.py.

KINDS.symbolic_distribution = (() => {
  const { distribution, expression } = KINDS;
  const reciprocal = (term) => ({ name: "/", operands: [{ numeral: "1" }, term] });
  const RESTATED = { scale: reciprocal, precision: reciprocal, sd: (term) => ({ name: "^", operands: [term, { numeral: "2" }] }) };

  function asWritten(text, { reader, tables, box }) {
    const [family, stated] = distribution.statedParameters(text, tables.distribution);
    const slots = tables.distribution.slots[family];
    if (!slots.length) throw new Error(tables.tooMany);
    const given = stated.map(([, typed]) => expression.read(typed, { reader, tables: tables.expression, box }));
    const parameters = stated.map(([name], at) => {
      const { value } = given[at];
      return name === slots[at][0] ? value : { ...value, term: RESTATED[name](value.term) };
    });
    return { value: { family, parameters }, shown: `${family}(${stated.map(([name], at) => `${name} = ${given[at].shown}`).join(", ")})` };
  }

  function read(typed, tools) {
    const { spacedMinus, unnamedWays, distribution: tables } = tools.tables;
    const text = typed.replace(new RegExp(spacedMinus, "g"), " - ");
    const written = asWritten(text, tools);
    const texts = [distribution.rewordings(text, tables), distribution.doubtfulRewordings(text, tables), distribution.inOtherWays(text, tables, unnamedWays)];
    const others = texts.flat().flatMap((other) => {
      try {
        return [asWritten(other, tools).value];
      } catch {
        return [];
      }
    });
    return { ...written, others };
  }

  const eachPair = (answer, target, judge) =>
    answer.family === target.family ? answer.parameters.map((own, at) => judge(own, target.parameters[at])) : [];
  const shows = (answer, target) => answer.family === target.family && eachPair(answer, target, expression.shows).every(Boolean);

  function whyUnsure(answer, target) {
    const { related, mayBeSame } = KINDS.symbolic_distribution.tables;
    if (related.some((pair) => String(pair) === String([answer.family, target.family].sort()))) return mayBeSame;
    return eachPair(answer, target, expression.whyUnsure).find(Boolean);
  }

  return {
    read,
    meanings: ({ value, others }) => [value, ...others],
    share: (answer, target) => eachPair(answer, target, expression.share).filter(Boolean).length / target.parameters.length,
    shows,
    isCoarse: shows,
    whyUnsure,
  };
})();
