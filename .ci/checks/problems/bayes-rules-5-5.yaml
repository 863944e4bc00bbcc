title: A Gamma from its moments
text: You believe that a rate has mean 5 and standard deviation 0.25.
parts:
  prior: {ask: Which Gamma distribution says so?, kind: distribution, answer: 'Gamma(5 ** 2 / 0.25 ** 2, 5 / 0.25 ** 2)'}
  tail: {ask: What probability does it give to a rate over 5.5?, kind: probability, answer: prior.sf(5.5)}
