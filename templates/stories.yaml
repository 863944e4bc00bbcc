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
    quantity: the probability that a visitor to a web page clicks its advert
    among: In
    trial: visit
    trials: visits
    success: click
    successes: clicks
    failure: non-click
    failures: non-clicks
    letters: [C, N]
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
