# Make a sheet for each student with:
#   bayesquiz make quiz.yaml --out set-1

title: Problem set 1
digits: 3                          # the significant figures that a decimal answer needs
instructions: Work each exercise by hand. When you have finished, save your answers and upload the file.
# due: 2027-03-05 17:00
# timezone: Europe/London          # by default the course's, or else this computer's
# late: {penalty: 10%, per: day, grace: 10 minutes, closes: 2027-03-12}
# hints: true                      # put the templates' hints on the sheets

exercises:
  - three-coins                    # from the bank: see `bayesquiz list` and `bayesquiz show three-coins`
  - template: beta-posterior
    with: {story: coin}            # pin a drawn value; the rest still differ between students
    points: 3                      # rescale the exercise
  - my-template.yaml               # a file of your own, beside this one
