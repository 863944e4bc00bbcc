title: A mixture of two priors
topic: Priors

draw:
  story: shared(proportion)
  weight: integer(3, 17) / 20     # of the first component
  alphas: ([integer(2, 7), integer(7, 16)])
  betas: ([integer(7, 16), integer(2, 7)])
  results: sequence(["success", "failure"], 3)

require:
  - 0 < weight < 1 and len(alphas) == 2 and len(betas) == 2 and all(alphas > 0) and all(betas > 0)
  - len(results) == 3 and count(results, "success") + count(results, "failure") == 3

prefer:
  - denominator(mean) < 100000 and denominator(posterior[0]) < 100000
  - min(likelihood) >= 0.02 and min(posterior) >= 0.03

let:
  hit: ([results[0] == "success", results[1] == "success", results[2] == "success"])
  heads: sum(hit)
  tails: 3 - heads
  strengths: alphas + betas
  # Each result's chance, given those before it, is a top divided by a bottom.
  first_top: alphas if hit[0] else betas
  second_top: alphas + hit[0] if hit[1] else betas + 1 - hit[0]
  third_top: alphas + hit[0] + hit[1] if hit[2] else betas + 2 - hit[0] - hit[1]
  second_bottom: strengths + 1
  third_bottom: strengths + 2
  first_chance: first_top / strengths
  second_chance: second_top / second_bottom
  third_chance: third_top / third_bottom
  unnormalised: prior * likelihood
  evidence: sum(unnormalised)
  a: alphas + heads
  b: betas + tails
  terms: posterior * part_mean
  names: ["Low", "High"]

figures:
  bars:
    description: The weights of the two components, before and after the data.
    y_label: Weight
    categories: names
    bars:
      Prior: prior
      Posterior: posterior

text: |
  Let $\theta$ be << story.quantity >>. You are torn between two opinions, “low” and “high”, so your prior is a mixture:

  $$<< prior[0] >> \times \text{Beta}(<< alphas[0] >>, << betas[0] >>) + << prior[1] >> \times \text{Beta}(<< alphas[1] >>, << betas[1] >>).$$

  Given $\theta$, the outcomes are independent. The first << story.trial >>
  <% if hit[0] %><< story.succeeds >><% else %><< story.fails >><% endif %>, the second
  <% if hit[1] %><< story.succeeds >><% else %><< story.fails >><% endif %> and the third
  <% if hit[2] %><< story.succeeds >><% else %><< story.fails >><% endif %>. The data $D$ are these results, **in this order**.

parts:
  table:
    ask: >-
      The posterior is again a mixture of two Beta distributions. For each component, find the probability that it gave to the data,
      its new weight and its new mean.
    kind: table
    heading: Component
    rows: [Low, High]
    columns:
      prior:
        title: Prior weight
        answer: [weight, 1 - weight]
        given: true
      likelihood:
        title: Probability of $D$
        answer: first_chance * second_chance * third_chance
        hint: For the probability of $D$, predict each result from the component's mean, update the component, and go on to the next.
        mistakes:
          mean_plugged_in:
            answer: (alphas / strengths) ** heads * (betas / strengths) ** tails
            feedback: It looks as if you used the prior mean for all three results. That treats $\theta$ as known. Update after each one.
      posterior:
        title: Posterior weight
        answer: unnormalised / evidence
        points: 1/2
        hint: For the weights, treat the components as two hypotheses in a Bayes table.
        mistakes: [not_normalised, prior_unchanged]
      part_mean:
        title: Posterior mean
        answer: a / (a + b)
        points: 1/2
        mistakes:
          data_ignored: alphas / strengths
  mean:
    ask: What is the posterior mean of $\theta$?
    kind: probability
    answer: sum(terms)
    hint: The mean of a mixture is a weighted average of its components' means.
    mistakes:
      prior_weights:
        answer: sum(prior * part_mean)
        feedback: It looks as if you kept the prior weights. The data move the weights as well as the components.

solution: |
  Two things change: each component is updated as if it were the whole prior, and weight moves to the component that predicted
  the data better. Predicting one result at a time gives each component's probability of $D$.

  <% for row in [0, 1] -%>
  - << names[row] >>: $\frac{<< first_top[row] >>}{<< strengths[row] >>} \times \frac{<< second_top[row] >>}{<< second_bottom[row] >>} \times \frac{<< third_top[row] >>}{<< third_bottom[row] >>} << likelihood[row] | equals >>$
  <% endfor %>
  Multiply each by its prior weight, and divide by the total. The working from here on is shown rounded.

  <% for row in [0, 1] -%>
  - << names[row] >> gets the weight $\frac{<< prior[row] >> \times << likelihood[row] | decimal(4) >>}{<< evidence | decimal(4) >>} \approx << posterior[row] | decimal >>$,
    and becomes $\text{Beta}(<< a[row] >>, << b[row] >>)$, with mean $\frac{<< a[row] >>}{<< a[row] >> + << b[row] >>} << part_mean[row] | equals >>$.
  <% endfor %>
  << bars >>

  The posterior mean weights the new means by the new weights:
  $<< posterior[0] | decimal(4) >> \times << part_mean[0] | fraction >> + << posterior[1] | decimal(4) >> \times << part_mean[1] | fraction >> \approx << mean | decimal >>$.
