title: Two Poisson rates
let:
  counts: [12, 10, 11, 4, 11]
text: >-
  Hourly counts are Poisson, with a rate of either 10 or 15. Your odds on the lower rate are 1 to 10. Then you count
  << counts | join(", ", " and ") >>.
parts:
  posterior_odds:
    ask: What are your odds on the lower rate now?
    kind: odds
    answer: Poisson(10).likelihood(counts) / Poisson(15).likelihood(counts) / 10
