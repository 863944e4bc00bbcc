title: Name the posterior
text: Your prior for a coin's chance of heads is Beta(6, 8). It lands heads twice, and tails five times.
parts:
  posterior: {ask: What is the posterior?, kind: distribution, answer: 'Beta(6, 8).update(heads=2, tails=5)'}
