# The shared row gives no data, so these are our own.
title: A prior of your own
parts:
  prior:
    ask: Choose a Beta prior for a proportion that you believe to be between 35% and 60%.
    kind: distribution
    answer: Beta(29, 32)
    accept: prior.cdf(0.6) - prior.cdf(0.35) > 1/2
  prior_plot: {ask: Sketch your prior. A flat one is shown., kind: sketch, prior: 'Beta(1, 1)', answer: prior}
  posterior:
    ask: Of 200 people, 80 say yes. What is your posterior?
    kind: distribution
    answer: prior.update(heads=80, tails=120)
  summaries: {ask: 'List its mean, mode and standard deviation.', kind: list, answer: '([posterior.mean, posterior.mode, posterior.sd])'}
  plot: {ask: Sketch your posterior., kind: sketch, prior: 'Beta(1, 1)', answer: posterior}
