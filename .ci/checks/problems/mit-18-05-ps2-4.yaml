title: Four dice of three types
let:
  sides: [4, 6, 8]
  counts: [1, 1, 2]
  names: ["four", "six", "eight"]
text: A bag holds a four-sided die, a six-sided one and two with eight sides. One is taken at random and rolled.
parts:
  table:
    ask: It shows 3. Fill in the table.
    kind: table
    heading: Sides
    rows: ["4", "6", "8"]
    columns:
      prior: normalise(counts)
      likelihood: 1 / sides
      unnormalised: {answer: prior * likelihood, total: evidence}
      posterior: unnormalised / evidence
  after_6:
    ask: Had it shown 6, how many sides would it most probably have?
    kind: choice
    options: [four, six, eight]
    answer: names[argmax(prior * (sides >= 6) / sides)]
  after_7:
    ask: And had it shown 7?
    kind: choice
    options: [four, six, eight]
    answer: names[argmax(prior * (sides >= 7) / sides)]
