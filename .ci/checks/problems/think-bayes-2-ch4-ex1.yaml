# The shared row gives no prior, so this one is our own.
title: A batting average
let:
  prior: Beta(26, 76)
  grid: steps(0.1, 0.4, 0.003)
  weights: normalise(prior.pdf(grid) * grid ** 3)
text: Your prior for a new player's batting average is Beta(26, 76), on a grid from 0.1 to 0.4. She then gets three hits in three attempts.
parts:
  plot: {ask: Sketch the posterior over the prior., kind: sketch, prior: prior, answer: 'prior.update(heads=3, tails=0)'}
  peak: {ask: 'With steps of 0.003, which point of the grid is the most probable?', kind: probability, answer: 'grid[argmax(weights)]'}
