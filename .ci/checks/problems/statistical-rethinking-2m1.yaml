# The shared row gives no tosses, so these are our own.
title: Three sets of globe tosses
let:
  flat: Beta(1, 1)
text: Your prior for the share of a globe that is water is flat. Each set of tosses starts from that prior.
parts:
  table:
    ask: For the tosses W, W, W, L, find the posterior on this grid.
    kind: table
    heading: Share
    rows: ["0", "0.25", "0.5", "0.75", "1"]
    columns:
      posterior: normalise(Binomial(4, steps(0, 1, 0.25)).pmf(3))
  first: {ask: 'Sketch the posterior after W, W, W.', kind: sketch, prior: flat, answer: 'Beta(4, 1)'}
  second: {ask: 'And after W, W, W, L.', kind: sketch, prior: flat, answer: 'Beta(4, 2)'}
  third: {ask: 'And after L, W, W, L, W, W, W.', kind: sketch, prior: flat, answer: 'Beta(6, 3)'}
