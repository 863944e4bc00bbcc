# The shared row gives no numbers, so these are our own.
title: Topics from word counts
let:
  # Sport and politics, by the words goal, vote and match.
  counts: [[5, 0, 3], [1, 6, 1]]
  document: [2, 1, 0]
  plain: ([product(normalise(counts[0]) ** document), product(normalise(counts[1]) ** document)])
  smooth: ([product(normalise(counts[0] + 1) ** document), product(normalise(counts[1] + 1) ** document)])
text: |
  Two topics are equally common. The table counts the words in the training documents. A new document reads “goal goal vote”.

  | Topic | goal | vote | match |
  |---|---|---|---|
  | Sport | << counts[0] | join(" | ") >> |
  | Politics | << counts[1] | join(" | ") >> |
parts:
  unsmoothed: {ask: What probability does naive Bayes give to sport?, kind: probability, answer: 'normalise(plain)[0]'}
  smoothed: {ask: And with 1 added to every count?, kind: probability, answer: 'normalise(smooth)[0]'}
  topic:
    ask: Which topic does it then choose?
    kind: choice
    options: [sport, politics]
    answer: ("sport" if smoothed > 1/2 else "politics")
