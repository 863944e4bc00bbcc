title: Two strains
let:
  strengths: steps(1, 50)
figures:
  sensitivity:
    description: The posterior mean for strain B rises towards 12 as the prior grows stronger.
    x: strengths
    lines: {Posterior mean: (12 * strengths + 113) / (strengths + 13)}
text: >-
  Tumour counts are Poisson. Ten mice of strain A have 117 in all, and your prior for their rate is Gamma with shape 120 and rate 10.
  Thirteen of strain B have 113, and your prior is Gamma with shape 12 and rate 1.
parts:
  A: {ask: What is the posterior for A?, kind: distribution, answer: 'Gamma(120, 10).update(total=117, exposure=10)'}
  B: {ask: And for B?, kind: distribution, answer: 'Gamma(12, 1).update(total=113, exposure=13)'}
  mean_A: {ask: What is the mean for A?, kind: number, answer: A.mean}
  mean_B: {ask: And for B?, kind: number, answer: B.mean}
  var_A: {ask: What is the variance for A?, kind: number, answer: A.variance}
  var_B: {ask: And for B?, kind: number, answer: B.variance}
  interval_A: {ask: Give the middle 95% for A., kind: interval, answer: A.interval(0.95)}
  interval_B: {ask: And for B., kind: interval, answer: B.interval(0.95)}
  curve:
    ask: Let B's prior have shape $12n$ and rate $n$. Write the posterior mean.
    kind: expression
    variables: {n: [1, 50, whole]}
    answer: (12 * n + 113) / (n + 13)
  plot:
    ask: Plot that for $n$ from 1 to 50, and list its heights at 1, 10, 25 and 50.
    kind: list
    answer: curve.at([1, 10, 25, 50])
  meaning:
    ask: What prior would it take to bring B's mean near A's?
    kind: text
    answer: A very strong one, worth hundreds of mice.
solution: << sensitivity >>
