title: Twin pandas
text: Two species are equally common. Births are twins 10% of the time in species A, and 20% in B. A female has just had twins.
parts:
  A:
    ask: What is the probability that she is of species A?
    kind: probability
    answer: normalise([0.1, 0.2])[0]
