title: A run of sevens
let:
  able: [8, 12, 20]
  after_ten: normalise(able ** -10)
text: One of five dice, with 4, 6, 8, 12 and 20 sides, is taken at random. Its first $n$ rolls are all 7.
parts:
  eight:
    ask: Write the posterior probability that it has 8 sides.
    kind: expression
    variables: {n: [1, 12, whole]}
    answer: 8 ** -n / (8 ** -n + 12 ** -n + 20 ** -n)
  eight_limit: {ask: What does that approach as $n$ grows?, kind: probability, answer: 1}
  why: {ask: Explain why., kind: text, answer: 'Of the dice that can show 7, it does so most often, and each roll multiplies its lead.'}
  ranking:
    ask: After ten sevens, rank these results for the next roll, from the most probable to the least.
    kind: order
    options: {three: '3', ten: '10', fifteen: '15'}
    answer: (["three", "ten", "fifteen"])
  ten_next:
    ask: After ten sevens, what is the probability that the next roll is 10?
    kind: probability
    answer: sum(after_ten * (able >= 10) / able)
  seven_next:
    ask: After $n$ sevens, write the probability of another.
    kind: expression
    variables: {n: [1, 12, whole]}
    answer: (8 ** -(n + 1) + 12 ** -(n + 1) + 20 ** -(n + 1)) / (8 ** -n + 12 ** -n + 20 ** -n)
  seven_limit: {ask: What does that approach?, kind: probability, answer: 1/8}
