# The shared row gives no data, so these are our own.
title: A prior of your own
parts:
  prior:
    ask: Choose a Beta prior for a proportion that you believe to be between 35% and 60%, with at least 80% of its weight there.
    kind: distribution
    answer: Beta(29, 32)
    accept: prior.alpha > 0 and prior.cdf(0.6) - prior.cdf(0.35) >= 0.8
  posterior:
    ask: Of 200 people, 80 say yes. What is your posterior?
    kind: distribution
    answer: prior.update(heads=80, tails=120)
  summaries: {ask: 'List its mean, mode and standard deviation.', kind: list, answer: '([posterior.mean, posterior.mode, posterior.sd])'}
  plot: {ask: Sketch it over the prior shown., kind: sketch, prior: 'Beta(29, 32)', answer: posterior}
