title: A faulty reader
let:
  grid: steps(0, 1, 0.01)
  reported: grid * 0.8 + (1 - grid) * 0.2
  # With a flat prior, the chance of a reported head has a Beta posterior, which the error stretches.
  noisy: Beta(141, 111)
text: A machine misreads each toss of a coin with probability 0.2. It reports 140 heads in 250 tosses. Your prior for the chance of heads is flat.
parts:
  map:
    ask: On a grid with steps of 0.01, where does the posterior peak?
    kind: probability
    answer: grid[argmax(140 * log(reported) + 110 * log(1 - reported))]
  plot:
    ask: The curve shown is the posterior for a machine that makes no errors. Sketch the one for this machine.
    kind: sketch
    prior: noisy
    answer: Normal((noisy.mean - 0.2) / 0.6, noisy.variance / 0.6 ** 2)
  trend: {ask: What happens as the error rate approaches one half?, kind: text, answer: 'The reports say less and less, and the posterior flattens to the prior.'}
