title: Four values of a proportion
let:
  grid: [0.4, 0.5, 0.6, 0.7]
  joint: prior * Binomial(80, grid).pmf(47)
text: Of 80 people picked at random, 47 have a certain trait. Its proportion is one of four values.
parts:
  table:
    ask: Find the posterior.
    kind: table
    heading: Proportion
    rows: ["0.4", "0.5", "0.6", "0.7"]
    columns:
      prior: {answer: [0.1, 0.2, 0.44, 0.26], given: true}
      posterior: normalise(joint)
