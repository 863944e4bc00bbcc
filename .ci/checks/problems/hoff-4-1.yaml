# The shared row gives no numbers, so these are our own.
title: Two counties
text: In one county 57 of 100 people agree with a policy, and in another 30 of 50. Both priors are flat.
parts:
  chance:
    ask: From 5,000 draws of each posterior, estimate the probability that the second county's share is the higher.
    kind: estimate
    answer: chance_above(Beta(31, 21), Beta(58, 44))
    standard_error: 0.5 / sqrt(5000)
