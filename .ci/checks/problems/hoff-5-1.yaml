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
  variances: InverseGamma(27 / 2, sums / 2)
  sds: sqrt(sums / 2) * gamma_function(13) / gamma_function(13.5)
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
  second_interval: {ask: Give the middle 95% for the second school's mean., kind: interval, standard_error: 0.025, answer: 'beliefs[1].interval(0.95)'}
  third_interval: {ask: Give the middle 95% for the third school's mean., kind: interval, standard_error: 0.025, answer: 'beliefs[2].interval(0.95)'}
  mean_sds: {ask: List the posterior means of the three standard deviations., kind: list, standard_error: 0.007, answer: sds}
  first_sd_interval: {ask: Give the middle 95% for the first one., kind: interval, standard_error: 0.025, answer: 'sqrt(variances[0].interval(0.95))'}
  second_sd_interval: {ask: Give the middle 95% for the second one., kind: interval, standard_error: 0.025, answer: 'sqrt(variances[1].interval(0.95))'}
  third_sd_interval: {ask: Give the middle 95% for the third one., kind: interval, standard_error: 0.025, answer: 'sqrt(variances[2].interval(0.95))'}
  orders:
    ask: List the probabilities that the schools' means rise in the orders 123, 132, 213, 231, 312 and 321.
    kind: list
    standard_error: 0.005
    answer: >-
      [chance_rising(beliefs[0], beliefs[1], beliefs[2]),
      chance_rising(beliefs[0], beliefs[2], beliefs[1]),
      chance_rising(beliefs[1], beliefs[0], beliefs[2]),
      chance_rising(beliefs[1], beliefs[2], beliefs[0]),
      chance_rising(beliefs[2], beliefs[0], beliefs[1]),
      chance_rising(beliefs[2], beliefs[1], beliefs[0])]
  pupil_orders:
    ask: One new pupil is picked from each school. List the same for their hours.
    kind: list
    standard_error: 0.005
    answer: >-
      [chance_rising(pupils[0], pupils[1], pupils[2]),
      chance_rising(pupils[0], pupils[2], pupils[1]),
      chance_rising(pupils[1], pupils[0], pupils[2]),
      chance_rising(pupils[1], pupils[2], pupils[0]),
      chance_rising(pupils[2], pupils[0], pupils[1]),
      chance_rising(pupils[2], pupils[1], pupils[0])]
  best_mean: {ask: Estimate the probability that the first school has the highest mean., kind: estimate, standard_error: 0.005, answer: 'chance_greatest(beliefs)[0]'}
  best_pupil: {ask: And that its new pupil studies the most., kind: estimate, standard_error: 0.005, answer: 'chance_greatest(pupils)[0]'}
