title: Why the estimate moves
topic: Beta
draw:
  alpha: integer(3, 12)
  heads: integer(6, 15)
  tails: integer(1, 4)
let:
  a: alpha + heads
  b: alpha + tails
text: >
  Your prior for a coin's chance of heads is Beta(<< alpha >>, << alpha >>). You toss it, and see << heads >> heads and
  << tails >> tails.
parts:
  mean:
    ask: What is the posterior mean?
    kind: probability
    answer: a / (a + b)
  why:
    ask: Why is it below the share of heads in the tosses?
    kind: text
    points: 2
    answer: It is a weighted average of that share and the prior mean of one half. The prior counts like extra tosses.
solution: The posterior is Beta(<< a >>, << b >>), whose mean is << mean >>.
