title: The narrowest interval from samples
text: >-
  A globe shows water in 6 of 9 tosses, and your prior is flat. Draw 10,000 values from the posterior, and find the narrowest interval
  that holds 66% of them.
parts:
  simulated_hpdi:
    ask: What is that interval?
    kind: interval
    answer: Beta(7, 4).hdi(0.66)
    # Measured over 300 runs. The ends of a narrowest interval wander far more than quantiles do.
    standard_error: 0.008
