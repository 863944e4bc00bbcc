# What the quizzes in this folder share, and how their sets make a total. Add them up with:
#   bayesquiz term course.yaml

title: Bayesian statistics
roster: roster.csv
# timezone: Europe/London          # by default, this computer's
# late: {penalty: 10%, per: day}   # for every quiz that has a deadline

groups:                            # each set is a folder that `make` wrote, or will
  Homework: {weight: 40%, sets: [set-1, set-2, set-3], drop: 1}
  Midterm: {weight: 60%, sets: [midterm]}
