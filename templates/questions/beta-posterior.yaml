title: From a Beta prior to its posterior
topic: Beta

draw:
  story: shared(proportion)
  form: [counts, k of n, sequence]
  alpha: integer(1, 12)
  beta: integer(1, 12)
  heads: integer(2, 9 if form == "sequence" else 24)
  tails: integer(2, 9 if form == "sequence" else 24)
  data: shuffle(chain(repeat(story.letters[0], heads), repeat(story.letters[1], tails))) if form == "sequence" else []

require:
  - alpha > 0 and beta > 0 and heads >= 0 and tails >= 0
  - heads == floor(heads) and tails == floor(tails)
  - form in ["counts", "k of n", "sequence"]
  - form != "sequence" or (count(data, story.letters[0]) == heads and count(data, story.letters[1]) == tails and len(data) == tosses)

prefer:
  - form != "sequence" or tosses <= 20

let:
  tosses: heads + tails

figures:
  update:
    description: The prior and posterior densities.
    x_label: θ
    curves:
      Prior: Beta(alpha, beta)
      Posterior: Beta(a, b)

text: |
  Let $\theta$ be << story.quantity >>. Your prior for $\theta$ is $\text{Beta}(<< alpha >>, << beta >>)$.
  <% if form == "counts" -%>
  << story.tally >> << heads | count(story.yes[0], story.yes[1]) >> and
  << tails | count(story.no[0], story.no[1]) >>.
  <%- elif form == "k of n" -%>
  << story.sample >> << tosses | count(story.unit[0], story.unit[1]) >><< story.finding >>
  << heads | count(story.yes[0], story.yes[1]) >>.
  <%- else -%>
  << story.sample >> << tosses | count(story.unit[0], story.unit[1]) >>. You write << story.letters[0] >> when the << story.trial >>
  << story.succeeds >>, and << story.letters[1] >> when the << story.trial >> << story.fails >>:

  **<< data | join(" ") >>**
  <%- endif %>

  Your posterior for $\theta$ is $\text{Beta}(a, b)$.

parts:
  a:
    ask: What is $a$?
    kind: exact
    answer: alpha + heads
    hint: The first parameter goes with << story.successes >>. Start from the prior's, and add what you saw.
    mistakes:
      alpha_swapped:
      exponent_for_a:
      prior_ignored: heads
  b:
    ask: What is $b$?
    kind: exact
    answer: beta + tails
    hint: The second parameter goes with << story.failures >>. How many of those were there?
    mistakes:
      tosses_for_tails:
      beta_swapped:
      exponent_for_b:
      prior_ignored: tails

solution: |
  The data hold << heads | count(story.success, story.successes) >> and << tails | count(story.failure, story.failures) >>.
  Each << story.success >> multiplies the density by $\theta$ and each << story.failure >> by $1 - \theta$, so the posterior
  is proportional to

  $$\underbrace{\theta^{<< alpha >> - 1} (1 - \theta)^{<< beta >> - 1}}_{\text{prior}} \times
  \underbrace{\theta^<< heads >> (1 - \theta)^<< tails >>}_{\text{likelihood}}.$$

  The powers add, which gives the shape of another Beta distribution. Updating is just adding the counts:
  $a = << alpha >> + << heads >> = << a >>$ and $b = << beta >> + << tails >> = << b >>$.

  << update >>
