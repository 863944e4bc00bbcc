# Stories that several templates share. A template draws one with `story: shared(proportion)`.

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
  clicks:
    quantity: the probability that a reader who sees a certain link clicks it rather than skips it
    among: In
    trial: view
    trials: views
    success: click
    successes: clicks
    failure: skip
    failures: skips
    letters: [C, S]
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
