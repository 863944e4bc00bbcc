# The shared row gives no numbers, so these are our own.
title: A filter with unequal losses
let:
  if_spam: [0.4, 0.3, 0.2, 0.1]
  if_genuine: [0.998, 0.001, 0.001, 0]
  keeping: 0.1 * if_spam
  removing: 0.9 * if_genuine * 100
text: |
  A tenth of all email is spam. Keeping spam loses 1, removing a genuine email loses 100, and the right action loses nothing.
  An email has one of four patterns. Their chances are << if_spam | join(", ") >> for spam, and << if_genuine | join(", ") >> otherwise.
parts:
  threshold:
    ask: Above what probability of spam should an email be removed?
    kind: probability
    answer: 100 / 101
  table:
    ask: For each pattern, find the probability of spam, the expected losses, and the action (1 to remove, 0 to keep).
    kind: table
    heading: Pattern
    rows: [A, B, C, D]
    columns:
      spam: 0.1 * if_spam / (0.1 * if_spam + 0.9 * if_genuine)
      keep: {kind: number, answer: spam}
      remove: {kind: number, answer: 100 * (1 - spam)}
      action: {kind: exact, answer: remove < keep}
  risk:
    ask: What is the expected loss of that rule, over all email?
    kind: number
    answer: sum(action * removing + (1 - action) * keeping)
