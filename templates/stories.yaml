# Stories that several templates share. A template draws one with `story: shared(proportion)`.
#
# Each story words its own data, so that none reads as a form with the nouns changed:
#   with a total     <sample> 8 <unit><finding> 6 <yes>     You treat 8 patients, of whom 6 are cured
#   with two counts  <tally> 6 <yes> and 2 <no>             Of the patients in a trial, 6 are cured and 2 are not
#   for one trial    the next <trial> <succeeds>            the next patient is cured
# `unit`, `yes` and `no` each hold a singular and a plural.

proportion:
  coin:
    quantity: the probability that a certain coin lands heads
    among: In
    trial: toss
    trials: tosses
    success: head
    successes: heads
    failure: tail
    failures: tails
    letters: [H, T]
    sample: You toss the coin
    unit: [time, times]
    finding: ", and get"
    tally: You toss the coin, and get
    "yes": [head, heads]
    "no": [tail, tails]
    succeeds: lands heads
    succeed: land heads
    fails: lands tails
  drug:
    quantity: the probability that a new drug cures a patient
    among: Among
    trial: patient
    trials: patients
    success: cure
    successes: cures
    failure: failure
    failures: failures
    letters: [C, F]
    sample: You give the drug to
    unit: [patient, patients]
    finding: ", of whom"
    tally: Of the patients in a trial,
    "yes": [is cured, are cured]
    "no": [is not, are not]
    succeeds: is cured
    succeed: are cured
    fails: is not cured
  clicks:
    quantity: the probability that someone who is shown a video advert clicks on it
    among: In
    trial: view
    trials: views
    success: click
    successes: clicks
    failure: skip
    failures: skips
    letters: [C, S]
    sample: The advert is shown
    unit: [time, times]
    finding: ", and gets"
    tally: On its first day, the advert gets
    "yes": [click, clicks]
    "no": [skip, skips]
    succeeds: ends in a click
    succeed: end in a click
    fails: ends in a skip
  spam:
    quantity: the probability that an email to your address is spam
    among: Among
    trial: email
    trials: emails
    success: spam email
    successes: spam emails
    failure: genuine email
    failures: genuine emails
    letters: [S, G]
    sample: You look through
    unit: [email, emails]
    finding: ", and find that"
    tally: Of the emails that arrive today,
    "yes": [is spam, are spam]
    "no": [is genuine, are genuine]
    succeeds: is spam
    succeed: are spam
    fails: is genuine
