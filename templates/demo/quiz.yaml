title: Bayesian updating, problem set 1
seed: demo    # so that the demo is the same every time; leave this line out of a real quiz
instructions: This is a demonstration. Fill in a few answers, save the file, and mark it with `bayesquiz grade`.

exercises:
  - beta-posterior
  - mean-and-map
  - three-coins
  - update-again
  - ghost-data
