title: Normal priors and Normal data
let:
  prior: Normal(5, 9)
  people: Normal(100, 225)
text: Your prior for $\theta$ is Normal with mean 5 and variance 9. A measurement is Normal around $\theta$, with variance 4.
parts:
  derivation: {ask: 'For one measurement of 6, derive the posterior by completing the square.', kind: text, answer: 'The exponent is quadratic in θ, so the posterior is Normal.'}
  n1: {ask: What is that posterior?, kind: distribution, answer: 'prior.update(sample_mean=6, n=1, noise_variance=4)'}
  n4: {ask: 'What would it be after four measurements, with an average of 6?', kind: distribution, answer: 'prior.update(sample_mean=6, n=4, noise_variance=4)'}
  plot: {ask: Sketch that posterior over the prior., kind: sketch, prior: prior, answer: n4}
  iq:
    ask: >-
      True IQs are Normal with mean 100 and variance 225, and a test adds noise of variance 100. Two people score 80 and 150.
      List the posterior means of their true IQs.
    kind: list
    answer: ([people.update(sample_mean=80, n=1, noise_variance=100).mean, people.update(sample_mean=150, n=1, noise_variance=100).mean])
