# Mistakes that many templates share. A template lists one by name, and may give its own formula or feedback.
# The formulas use these names: alpha and beta (the prior), heads and tails, a and b (the posterior),
# and a table's columns prior, likelihood and unnormalised.

# A Beta posterior's parameters.
alpha_swapped:
  answer: alpha + tails
  feedback: It looks as if the two counts are swapped. The first parameter counts the outcome whose chance is $\theta$.
beta_swapped:
  answer: beta + heads
  feedback: It looks as if the two counts are swapped. The second parameter counts the outcome whose chance is $1 - \theta$.
tosses_for_tails:
  answer: beta + heads + tails
  feedback: It looks as if you added every observation. The second parameter counts only the outcome whose chance is $1 - \theta$.
exponent_for_a:
  answer: alpha + heads - 1
  feedback: This looks like the power of $\theta$ in the density. The parameter is one more than the power.
exponent_for_b:
  answer: beta + tails - 1
  feedback: This looks like the power of $1 - \theta$ in the density. The parameter is one more than the power.

# Estimates from a Beta posterior.
map_for_mean:
  answer: Beta(a, b).mode
  feedback: This looks like the MAP estimate, where the posterior peaks. The mean is where it balances.
mean_for_map:
  answer: Beta(a, b).mean
  feedback: This looks like the mean, where the posterior balances. The MAP estimate is where it peaks.
half_corrected_map:
  answer: (a - 1) / (a + b)
  feedback: It looks as if you took 1 from the top only. Each parameter loses 1, so the bottom loses 2.
prior_ignored:
  answer: heads / (heads + tails)
  feedback: This seems to use the data alone. The prior counts too.
data_ignored:
  answer: alpha / (alpha + beta)
  feedback: This looks like the prior's mean. Update the prior with the data first.
plain_average:
  answer: (alpha / (alpha + beta) + heads / (heads + tails)) / 2
  feedback: >
    This looks like the point halfway between the prior's mean and the proportion in the data. Each should count
    in proportion to the number of observations behind it.
mean_for_ml:
  answer: a / (a + b)
  feedback: This looks like the posterior mean. Maximum likelihood leaves the prior out.
ratio_for_share:
  answer: a / b
  feedback: It looks as if you divided one parameter by the other. Divide by their total.

# Spread. These have no formula of their own.
variance_for_sd:
  feedback: This looks like the variance. The standard deviation is its square root.
sd_for_variance:
  feedback: This looks like the standard deviation. The variance is its square.

# Ghost data. These have no formula of their own.
two_fewer:
  feedback: It looks as if you used $\alpha + \beta - 2$. Some courses count that way, but here a prior is worth $\alpha + \beta$.
real_data_counted:
  feedback: It looks as if you counted the real data too. The ghost data are the prior's alone.

# Discrete updating.
first_prior_again:
  feedback: It looks as if you started again from the first prior, which forgets the earlier data. Start from your last posterior.
equal_priors:
  answer: 1 / len(prior)
  feedback: It looks as if you made every hypothesis equally likely. Weight each by how many there are of it.
other_outcome:
  answer: 1 - likelihood
  feedback: This looks like the chance of the outcome that did not happen. A likelihood is for the data that you saw.
likelihood_total:
  answer: sum(likelihood)
  feedback: It looks as if you added up the likelihoods. Multiply each by its prior first.
likelihood_for_posterior:
  answer: likelihood
  feedback: >
    This looks like the likelihood, the chance of the data given the hypothesis. The question is the other way round: the
    chance of the hypothesis given the data.
not_normalised:
  answer: unnormalised
  feedback: This looks like prior times likelihood. Divide it by the evidence, so that the posteriors add up to 1.
prior_unchanged:
  answer: prior
  feedback: This looks like the prior. The data should have moved it.
base_rate_ignored:
  answer: likelihood / sum(likelihood)
  feedback: It looks as if you compared the likelihoods alone. That works only when the priors are equal.
divided_by_likelihoods:
  answer: unnormalised / sum(likelihood)
  feedback: It looks as if you divided by the total of the likelihoods. Divide by the total of prior times likelihood.
added:
  answer: prior + likelihood
  feedback: It looks as if you added the prior and the likelihood. Multiply them.
orders_left_out:
  feedback: This looks like the chance of one particular order. The data are a count, so multiply by the number of orders.
proportion_for_count:
  feedback: This looks like the proportion. The question asks how many, so multiply by the size of the whole group.

# The rest have no formula of their own.

# Odds and Bayes factors.
odds_for_probability:
  feedback: This looks like the odds. Odds of $x$ to $y$ mean a probability of $x / (x + y)$.
probability_for_odds:
  feedback: This looks like the probability. For odds, divide it by the probability of the opposite.
odds_against:
  feedback: This looks like the odds against. For the odds in favour, turn the fraction the other way up.
factor_inverted:
  feedback: This seems to be upside down. For a Bayes factor in favour of a hypothesis, its own likelihood goes on top.
likelihood_for_factor:
  feedback: This looks like one likelihood. A Bayes factor is the ratio of two.

# Predictions.
mean_plugged_in:
  feedback: It looks as if you used the posterior mean for every observation. That treats $\theta$ as known. Update after each one.

# Gamma and Normal.
rate_as_scale:
  feedback: It looks as if you used the second parameter as a scale. Here it is a rate, so divide where you multiplied.
sd_in_precision:
  feedback: It looks as if you divided by the standard deviation. A precision uses the variance, which is its square.
variance_for_precision:
  feedback: This looks like the variance. The precision is 1 divided by it.
variance_squared:
  feedback: It looks as if you squared the variance, as though it were a standard deviation.
