title: Waiting for goals
let:
  prior: Gamma(1.4, 1)
  first: prior.update(total=1, exposure=11/90)
  second: first.update(total=1, exposure=12/90)
text: Goals come at the rate $\lambda$ in a game of 90 minutes, with exponential waits between them.
parts:
  kernel:
    ask: From a Gamma prior with shape $a$ and rate $b$, write the posterior density after one wait of $t$ games.
    kind: expression
    variables: {lambda: [0, 5], a: [1, 5], b: [1, 5], t: [0, 1]}
    proportional: [lambda]
    answer: lambda ** (a - 1) * exp(-b * lambda) * lambda * exp(-t * lambda)
  rule: {ask: Say why the prior is conjugate., kind: text, answer: That is a Gamma kernel with shape a + 1 and rate b + t.}
  means:
    ask: Start from shape 1.4 and rate 1. Goals come at 11 and 23 minutes. List the mean of $\lambda$ at the start and after each.
    kind: list
    answer: ([prior.mean, first.mean, second.mean])
