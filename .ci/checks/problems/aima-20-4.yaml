# The shared row gives no numbers, so these are our own.
title: Two patients, two ways to decide
let:
  two: [0.4, 0.6]
  three: [0.4, 0.3, 0.3]
text: >-
  Two patients are each told that they have disease A with probability 0.4, and otherwise the fatal disease B. Each can take one
  drug: anti-A cures A, and anti-B cures B. One patient averages over the diagnoses. The other acts on the likeliest alone.
parts:
  bayesian:
    ask: Which drug does the first take?
    kind: choice
    options: [anti-A, anti-B]
    answer: ("anti-A" if two[0] > two[1] else "anti-B")
  likeliest:
    ask: And the second?
    kind: choice
    options: [anti-A, anti-B]
    answer: ("anti-A" if argmax(two) == 0 else "anti-B")
  bayesian_later:
    ask: B turns out to have two equally likely forms, and anti-B cures both. Which drug does the first patient take now?
    kind: choice
    options: [anti-A, anti-B]
    answer: ("anti-A" if three[0] > sum(three[1:3]) else "anti-B")
  likeliest_later:
    ask: And the second?
    kind: choice
    options: [anti-A, anti-B]
    answer: ("anti-A" if argmax(three) == 0 else "anti-B")
