title: Two children
let:
  older: [0, 0, 1, 1]     # 1 for a girl, in the four equally likely families
  younger: [0, 1, 0, 1]
  girls: older + younger
text: Each child is a girl with probability 1/2, whatever the other is. Two families each have two children.
parts:
  older_is_girl:
    ask: In the first, the older child is a girl. What is the probability that both are?
    kind: probability
    answer: count(girls, 2) / sum(older)
  at_least_one_boy:
    ask: In the second, at least one child is a boy. What is the probability that both are?
    kind: probability
    answer: count(girls, 0) / sum(girls < 2)
