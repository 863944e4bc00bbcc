title: A host with a favourite door
let:
  if_opens_2: [1, 0, 1]     # for a prize behind doors 1, 2 and 3
  if_opens_3: [0, 1, 0]
text: >-
  A prize is equally likely to be behind each of three doors, and you pick door 1. The host opens another door that has no prize:
  door 2 if she can, and otherwise door 3.
parts:
  opens_2:
    ask: If she opens door 2, what is the probability that the prize is behind door 3?
    kind: probability
    answer: normalise(if_opens_2)[2]
  opens_3:
    ask: If she opens door 3, what is the probability that it is behind door 2?
    kind: probability
    answer: normalise(if_opens_3)[1]
