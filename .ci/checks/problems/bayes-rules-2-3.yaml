# The shared row does not give the six variables, so these are our own.
title: Binomial or not?
parts:
  which:
    ask: Which of these are binomial?
    kind: select
    options:
      births: The births at a hospital tomorrow
      bulbs: The number of 27 bulbs that flower, if each does so independently with probability 0.9
      tries: The attempts that it takes to pass a test
      wait: The minutes that a friend is late
      chance: The probability that it rains today
      guests: The number of 60 guests who come, if each does so independently with probability 0.8
    answer: (["bulbs", "guests"])
  bulbs_model: {ask: Give the distribution of the number of bulbs that flower., kind: distribution, answer: 'Binomial(27, 0.9)'}
  guests_model: {ask: And of the number of guests., kind: distribution, answer: 'Binomial(60, 0.8)'}
  reasons: {ask: Say why the others are not., kind: text, answer: None of them counts the successes in a fixed number of trials.}
