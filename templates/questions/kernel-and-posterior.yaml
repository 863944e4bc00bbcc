title: Likelihood, kernel and posterior
topic: Beta

draw:
  story: shared(proportion)
  alpha: integer(2, 14)
  beta: integer(2, 14)
  heads: integer(1, 44)
  tails: integer(1, 44)

require:
  - alpha > 0 and beta > 0 and heads >= 0 and tails >= 0 and tosses > 0
  - heads == floor(heads) and tails == floor(tails)

let:
  tosses: heads + tails
  # The two powers are read off the kernel by the slope of its logarithm, so that the posterior follows from a student's own.
  gap: kernel.derivative().at(1/2) / kernel.at(1/2) / 2
  first_power: kernel.derivative().at(1/3) / kernel.at(1/3) * 2/3 - gap
  second_power: first_power - gap

figures:
  update:
    description: The prior and posterior densities, and the likelihood scaled to have area 1.
    x_label: θ
    curves:
      Prior: Beta(alpha, beta)
      Likelihood: Beta(heads + 1, tails + 1)
      Posterior: posterior

text: |
  Let $\theta$ be << story.quantity >>. Your prior for $\theta$ is $\text{Beta}(<< alpha >>, << beta >>)$.
  << story.sample >> << tosses | count(story.unit[0], story.unit[1]) >><< story.finding >>
  << heads | count(story.yes[0], story.yes[1]) >>. Given $\theta$, the outcomes are independent.

  You may leave out any factor that has no $\theta$ in it. What is left of a density is called its *kernel*.

parts:
  prior_kernel:
    ask: Write the prior density as a function of $\theta$.
    kind: expression
    variables: {theta: [0, 1]}
    proportional: yes
    answer: theta ** (alpha - 1) * (1 - theta) ** (beta - 1)
    hint: A Beta density is a power of $\theta$ times a power of $1 - \theta$. For which parameters is it flat?
    mistakes:
      parameter_for_exponent:
        answer: theta ** alpha * (1 - theta) ** beta
        feedback: It looks as if you used the parameters as the powers. Each power is one less than its parameter.
  likelihood:
    ask: Write the likelihood as a function of $\theta$.
    kind: expression
    variables: {theta: [0, 1]}
    proportional: yes
    answer: theta ** heads * (1 - theta) ** tails
    hint: Each << story.trial >> gives one factor, which is the chance of what happened.
    mistakes:
      counts_swapped:
        answer: theta ** tails * (1 - theta) ** heads
        feedback: It looks as if the two powers are swapped. The power of $\theta$ is the number of << story.successes >>.
      tosses_for_tails:
        answer: theta ** heads * (1 - theta) ** tosses
        feedback: It looks as if you raised $1 - \theta$ to the number of << story.trials >>. Its power is the number of << story.failures >>.
  ml:
    ask: For which $\theta$ is the likelihood greatest?
    kind: probability
    answer: heads / tosses
    hint: Which $\theta$ would you estimate from the data alone?
    mistakes:
      map_for_ml:
        answer: (alpha + heads - 1) / (alpha + beta + tosses - 2)
        feedback: This looks like the peak of the posterior. The likelihood leaves the prior out.
  kernel:
    ask: Write the posterior density as a function of $\theta$.
    kind: expression
    variables: {theta: [0, 1]}
    proportional: yes
    answer: prior_kernel * likelihood
    hint: Bayes' theorem combines the prior and the likelihood. The evidence has no $\theta$ in it.
    mistakes:
      prior_ignored: likelihood
      parameter_for_exponent:
        answer: theta ** (alpha + heads) * (1 - theta) ** (beta + tails)
        feedback: Each power seems to be one too large. The prior's powers are one less than its parameters.
  posterior:
    ask: What is the posterior distribution?
    kind: distribution
    answer: Beta(first_power + 1, second_power + 1)
    hint: Which family has a kernel of that form, and with which parameters?
    mistakes:
      exponent_for_parameter:
        answer: Beta(first_power, second_power)
        feedback: These look like the powers in the density. Each parameter is one more than its power.

solution: |
  A Beta density's powers are one less than its parameters, so the prior is proportional to
  $\theta^{<< alpha >> - 1} (1 - \theta)^{<< beta >> - 1}$.

  The data hold << heads | count(story.success, story.successes) >> and << tails | count(story.failure, story.failures) >>. Each
  << story.success >> has probability $\theta$ and each << story.failure >> has $1 - \theta$, so the likelihood is proportional to
  $\theta^<< heads >> (1 - \theta)^<< tails >>$. The number of orders is a constant, and can be left out. The likelihood peaks at the proportion in the
  data, $<< heads >> \div << tosses >> << ml | equals >>$.

  The posterior is proportional to the prior times the likelihood, and the powers add:

  $$P(\theta \mid D) \propto \theta^<< first_power >> (1 - \theta)^<< second_power >>.$$

  Only one density has this kernel, because only one constant can bring its area to 1. It is a Beta density, with each parameter one
  more than its power: $<< posterior >>$.

  << update >>
