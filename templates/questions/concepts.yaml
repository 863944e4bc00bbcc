title: The ideas behind Bayesian estimation
topic: Concepts

draw:
  story: shared(proportion)
  alpha: integer(2, 9)
  beta: integer(2, 9)
  heads: integer(2, 12)
  tails: integer(2, 12)

require:
  - alpha > 0 and beta > 0 and heads > 0 and tails > 0
  - heads == floor(heads) and tails == floor(tails)

prefer:
  - heads != tails

let:
  tosses: heads + tails
  a: alpha + heads
  b: beta + tails
  ml: heads / tosses
  flat_mean: (heads + 1) / (tosses + 2)

text: |
  Let $\theta$ be << story.quantity >>. << story.tally >> << heads | count(story.yes[0], story.yes[1]) >> and
  << tails | count(story.no[0], story.no[1]) >>. Call these data $D$.
  In each part, choose one answer.

parts:
  approach:
    ask: >-
      Maximum likelihood (ML) gives one number for $\theta$. Bayesian estimation gives a whole distribution. What does that
      distribution describe?
    kind: choice
    hint: Think about what is known once the data are in, and what is still unknown.
    answer: distribution
    options:
      distribution: How plausible you now find each value of $\theta$
      likelihood:
        text: How probable the data are under each value of $\theta$
        feedback: This looks like the likelihood, which ML uses too. Bayes' theorem combines it with a prior to turn it round.
      theta_changes:
        text: How the true $\theta$ changes from one << story.trial >> to the next
        feedback: A distribution may suggest that $\theta$ varies, but this one describes your uncertainty about one fixed value.
      repeated_samples:
        text: How the ML estimate would vary if you collected new data
        feedback: This looks like a sampling distribution. A posterior is about $\theta$, given the one set of data that you have.
  support:
    ask: Why is a Normal distribution a poor prior for $\theta$?
    kind: choice
    hint: Which values can $\theta$ take?
    answer: impossible_values
    options:
      impossible_values: It gives probability to values below 0 and above 1
      must_be_conjugate:
        text: Bayes' theorem cannot combine it with data like these
        feedback: It may seem that the prior must match the data, but that only makes the algebra easy. Bayes' theorem holds for any prior.
      must_be_flat:
        text: It has a peak, and a prior must not favour any value
        feedback: A flat prior may seem fairer, but favouring plausible values is what a prior is for.
      must_be_discrete:
        text: It is continuous, and the data are counts
        feedback: This seems to mix up the data and the parameter. The prior is for $\theta$, which is continuous.
  evidence:
    ask: Why can you ignore the evidence, $P(D)$, when you look for the peak of the posterior?
    kind: choice
    hint: Write out Bayes' theorem, and see where $\theta$ appears.
    answer: constant
    options:
      constant: It is the same number for every value of $\theta$
      equals_one:
        text: It equals 1, since the data have been observed
        feedback: The data may seem certain now, but $P(D)$ is how probable they were beforehand, averaged over the prior.
      negligible:
        text: It is too small to make a difference
        feedback: It may well be small, but dividing by a small number makes a large difference. Does it move the peak?
      cancels_prior:
        text: It cancels with the prior, leaving the likelihood
        feedback: This seems to leave the prior out. The posterior is proportional to the likelihood times the prior.
  conjugacy:
    ask: Your prior is $\text{Beta}(<< alpha >>, << beta >>)$, which is *conjugate* for data like these. What does that mean?
    kind: choice
    hint: Multiply the prior by the likelihood, and look at the form of the result.
    answer: same_family
    options:
      same_family: The posterior is also a Beta distribution
      same_distribution:
        text: The posterior is the same distribution as the prior
        feedback: This seems to go too far. The family stays the same, but the data change the parameters.
      agrees_with_data:
        text: The prior agrees with the data
        feedback: The word may suggest agreement, but conjugacy is about the form of the prior. It holds whatever the data are.
      no_influence:
        text: The prior has no effect on the posterior mean
        feedback: This seems to mix up conjugate and weak. A conjugate prior can be as strong as you like.
  flat:
    ask: Suppose instead that your prior is flat, $\text{Beta}(1, 1)$. Which statement is then true, whatever the counts?
    kind: choice
    hint: What does multiplying by a constant do to the shape of the likelihood?
    answer: map_is_ml
    options:
      map_is_ml: The posterior peaks at the ML estimate
      mean_is_ml:
        text: The posterior mean is the ML estimate
        feedback: >-
          This seems to mix up the mean and the peak. A flat prior still adds 1 to each count, which pulls the mean towards one half.
      stays_flat:
        text: The posterior is flat as well
        feedback: A flat prior may seem to leave nothing to update, but the posterior takes the shape of the likelihood.
      peak_at_half:
        text: The posterior peaks at one half
        feedback: A flat prior has mean one half, so it may seem to favour that value. It favours none, and the data set the peak.

solution: |
  **ML and Bayes.** ML uses the data alone and gives one number, here $\hat\theta_\text{ML} = << heads >> \div << tosses >> << ml | equals >>$. Bayesian estimation
  multiplies the same likelihood by a prior, and gives the posterior. That says how plausible each value of $\theta$ now is,
  and so also how unsure you are.

  **Where a prior lives.** $\theta$ is a probability, so it lies between 0 and 1. A Normal distribution covers every real number,
  and so puts some belief on impossible values. A Beta distribution does not.

  **The evidence.** In Bayes' theorem,

  $$P(\theta \mid D) = \frac{P(D \mid \theta)\,P(\theta)}{P(D)},$$

  the bottom has no $\theta$ in it. It scales the curve to have area 1, and changes neither its shape nor where it peaks.

  **Conjugacy.** The Beta prior and the likelihood are both a power of $\theta$ times a power of $1 - \theta$. So is their product,
  which makes the posterior another Beta: $\text{Beta}(<< alpha >>, << beta >>)$ becomes $\text{Beta}(<< a >>, << b >>)$.

  **The flat prior.** Multiplying by a constant leaves the likelihood's shape alone, so the posterior peaks at the ML estimate.
  Its mean is $\frac{<< heads >> + 1}{<< tosses >> + 2} << flat_mean | equals >>$, and equals the ML estimate only when the two
  counts are equal.
