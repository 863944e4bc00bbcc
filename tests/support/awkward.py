"""A template with every kind of part, whose text would break a careless format."""

AWKWARD = "P(p<1/2) & 5% } ~ # $ \\( *a* <b> | `c` $"

_TEMPLATE = r"""
title: 'Costs < $5 & *more*'
draw:
  n: [3, 4, 6, 7]
  words: ['AWKWARD']
figures:
  curve:
    description: 'A "Beta" <curve> for $n$'
    curves: {Prior: 'Beta(n, 3)'}
text: |
  << n >>. That is the $n$th of **<< words >>**, with $p<1/2$ and $\text{5\% \& <b>} > 0$.

  << curve >>

  - one
  - two $$x^{<< n >>}$$

  | Event | Chance |
  |---|--:|
  | << words >> | $P(A \| B)$ |
parts:
  count: {ask: 'Double << n >>.', kind: exact, answer: 2 * n, hint: Add it to itself.}
  chance: {ask: 'One in << n >>?', kind: probability, answer: 1 / n}
  odds: {ask: 'As odds?', kind: odds, answer: 1 / (n - 1)}
  which: {ask: 'Which?', kind: choice, options: {this: '<< words >>', that: 'Not $x$'}, answer: '"this"'}
  why: {ask: 'Why?', kind: text, answer: A secret model answer.}
solution: A secret solution.
"""


def awkward_template(folder):
    (folder / "awkward.yaml").write_text(_TEMPLATE.replace("AWKWARD", AWKWARD), "utf-8")
    return "awkward.yaml"
