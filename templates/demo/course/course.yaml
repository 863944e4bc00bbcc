title: Bayesian statistics
roster: roster.csv
groups:
  Homework: {weight: 60%, sets: [week1, week2, week3, week4], drop: 1}
  Midterm: {weight: 40%, sets: [midterm]}
