title: Fewer than three heads
let:
  flat: Beta(1, 1)
text: A coin with a flat prior for its chance of heads, $\theta$, is tossed 5 times. You are told only that there were fewer than 3 heads.
parts:
  kernel:
    ask: Write the posterior density, up to a constant.
    kind: expression
    variables: {theta: [0, 1]}
    proportional: yes
    answer: (1 - theta) ** 5 + 5 * theta * (1 - theta) ** 4 + 10 * theta ** 2 * (1 - theta) ** 3
  evidence:
    ask: How probable was what you were told?
    kind: probability
    answer: flat.predict(heads=0, tails=5) + flat.predict(heads=1, tails=4) + flat.predict(heads=2, tails=3)
