title: The share of boys
text: Of 200 births, 111 are boys. Your prior for the chance of a boy is flat.
parts:
  map:
    ask: Where does the posterior peak?
    kind: probability
    answer: Beta(1, 1).update(heads=111, tails=89).mode
