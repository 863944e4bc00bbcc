title: A five, and then a seven
let:
  sides: [4, 8, 12]
text: Two of four dice have 4 sides, one has 8 and one has 12. One is taken at random, and shows 5.
parts:
  table:
    ask: Fill in the table.
    kind: table
    heading: Sides
    rows: ["4", "8", "12"]
    columns:
      prior: normalise([2, 1, 1])
      likelihood: (sides >= 5) / sides
      unnormalised: {answer: prior * likelihood, total: evidence}
      posterior: unnormalised / evidence
  odds_12:
    ask: What are the odds that it has 12 sides?
    kind: odds
    answer: odds(posterior[2])
  next_7:
    ask: What is the probability that its next roll is 7?
    kind: probability
    answer: sum(posterior * (sides >= 7) / sides)
