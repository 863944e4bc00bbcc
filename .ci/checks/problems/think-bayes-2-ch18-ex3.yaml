title: Three sellers
let:
  good: [10, 48, 186]
  reviews: [10, 50, 200]
  beliefs: Beta(8 + good, 2 + reviews - good)
text: Three sellers have 10 good reviews of 10, 48 of 50 and 186 of 200. Your prior for each one's chance of a good review is Beta(8, 2).
parts:
  means: {ask: List the three posterior means., kind: list, answer: beliefs.mean}
  p_best_simulated:
    ask: From 10,000 draws of each, list each seller's chance of being the best.
    kind: list
    answer: chance_greatest(beliefs)
    standard_error: 0.005
