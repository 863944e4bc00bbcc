# The shared row gives no data, so each student draws their own.
title: Hours of study at three schools
draw:
  first: draw(Normal(9, 14), 25, places=2)
  second: draw(Normal(7, 16), 25, places=2)
  third: draw(Normal(8, 14), 25, places=2)
let:
  averages: ([mean(first), mean(second), mean(third)])
  squares: 25 * [variance(first), variance(second), variance(third)]
  centres: (5 + 25 * averages) / 26
  sums: 2 * 4 + squares + 25 / 26 * (averages - 5) ** 2
  beliefs: StudentT(27, centres, sqrt(sums / 27 / 26))
  pupils: StudentT(27, centres, sqrt(sums / 27 * 27 / 26))
  # The precisions are Gamma, and the mean of a standard deviation has a ratio of Gamma functions, Γ(13) / Γ(13.5).
  precisions: Gamma(27 / 2, sums / 2)
  gamma_ratio: factorial(12) * 4 ** 13 * factorial(13) / factorial(26) / sqrt(3.14159265359)
  grid: steps(0, 16, 0.1)
figures:
  hours:
    description: The weekly hours of study of 25 pupils at each school.
    data: {school1: first, school2: second, school3: third}
text: |
  << hours >>

  Each school's hours are Normal, with unknown mean and variance. Use the conjugate prior with $\mu_0 = 5$, $\sigma_0^2 = 4$,
  $\kappa_0 = 1$ and $\nu_0 = 2$, and 10,000 draws where you simulate.
parts:
  means: {ask: List the posterior means of the three schools' means., kind: list, standard_error: 0.008, answer: centres}
  first_interval: {ask: Give the middle 95% for the first school's mean., kind: interval, standard_error: 0.025, answer: 'beliefs[0].interval(0.95)'}
  first_sd: {ask: Estimate the posterior mean of its standard deviation., kind: estimate, standard_error: 0.007, answer: 'sqrt(sums[0] / 2) * gamma_ratio'}
  first_sd_interval:
    ask: Give the middle 95% for that standard deviation.
    kind: interval
    standard_error: 0.025
    answer: reversed(1 / sqrt(precisions[0].interval(0.95)))
  ordered:
    ask: Estimate the probability that the second school's mean is the lowest, and the first's the highest.
    kind: estimate
    standard_error: 0.005
    answer: sum(beliefs[2].pdf(grid) * beliefs[1].cdf(grid) * beliefs[0].sf(grid)) * 0.1
  best_mean: {ask: Estimate the probability that the first school has the highest mean., kind: estimate, standard_error: 0.005, answer: 'chance_greatest(beliefs)[0]'}
  best_pupil:
    ask: One new pupil is picked from each. Estimate the probability that the first school's studies the most.
    kind: estimate
    standard_error: 0.005
    answer: chance_greatest(pupils)[0]
