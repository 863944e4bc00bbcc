title: A faulty reader
let:
  grid: steps(0, 1, 0.01)
  exact_reading: Density(grid, Binomial(250, grid).pmf(140))
  noisy: Density(grid, Binomial(250, 0.2 + 0.6 * grid).pmf(140))
  noisier: Density(grid, Binomial(250, 0.4 + 0.2 * grid).pmf(140))
figures:
  posteriors:
    description: The posterior moves to the right, and widens, as the error rate grows.
    curves: {No errors: exact_reading, Error 0.2: noisy, Error 0.4: noisier}
text: A machine misreads each toss of a coin with probability 0.2. It reports 140 heads in 250 tosses. Your prior for the chance of heads is flat.
parts:
  map: {ask: 'On a grid with steps of 0.01, where does the posterior peak?', kind: probability, answer: noisy.mode}
  plot:
    ask: The curve shown is the posterior for a machine that makes no errors. Sketch the one for this machine.
    kind: sketch
    prior: exact_reading
    answer: noisy
  second_plot: {ask: And for an error rate of 0.4., kind: sketch, prior: exact_reading, answer: noisier}
  trend: {ask: What happens as the error rate approaches one half?, kind: text, answer: 'The reports say less and less, and the posterior flattens to the prior.'}
solution: << posteriors >>
