title: A coin with two heads
text: One of two coins is fair, and the other has two heads. You toss one at random, and it lands heads.
parts:
  trick:
    ask: What is the probability that it has two heads?
    kind: probability
    answer: normalise([0.5, 1])[1]
