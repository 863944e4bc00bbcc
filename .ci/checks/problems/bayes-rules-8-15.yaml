title: More than a tenth?
let:
  before: Beta(1, 2)
  after: before.update(heads=150, tails=850)
text: Your prior for a proportion is Beta(1, 2). Of 1,000 people, 150 say yes.
parts:
  probability:
    ask: What is the posterior probability that the proportion exceeds 0.1?
    kind: probability
    answer: after.sf(0.1)
  bayes_factor:
    ask: What is the Bayes factor in favour of that?
    kind: odds
    # Not from the last answer, of which three figures leave nothing of the other tail.
    answer: after.sf(0.1) / after.cdf(0.1) / odds(before.sf(0.1))
