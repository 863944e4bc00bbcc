title: Middle intervals
parts:
  a: {ask: 'Give the middle 95% of Beta(4, 5).', kind: interval, answer: 'Beta(4, 5).interval(0.95)'}
  b: {ask: Give its middle 60%., kind: interval, answer: 'Beta(4, 5).interval(0.6)'}
  c: {ask: Give the middle 95% of a Gamma with shape 1 and rate 8., kind: interval, answer: 'Gamma(1, 8).interval(0.95)'}
