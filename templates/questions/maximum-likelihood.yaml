title: Maximum likelihood beyond a proportion
topic: Likelihood

draw:
  story:
    buses: {setting: You time the gaps between buses at your stop, unit: minutes, one: gap}
    bulbs: {setting: You record how long some light bulbs last, unit: months, one: lifetime}
    calls: {setting: You time the calls to a help desk, unit: minutes, one: call's length}
  times: sequence(steps(4, pick(140, 220, 300)), integer(3, 11)) / 10
  limit: integer(4, 20)     # the third part asks for the chance of a longer time than this

require:
  - len(times) >= 2 and all(times > 0) and limit > 0

prefer:
  - 0.05 <= longer <= 0.8 and max(times) > 1.3 * average

let:
  n: len(times)
  average: sum(times) / n
  exponent: rate * limit
  log_rate: log(rate)
  log_upper: log(upper)
  per_time: log_rate - 1
  uniform_best: -n * log_upper

figures:
  curve:
    description: The exponential model's likelihood, scaled to have area 1, with its peak marked.
    x_label: λ
    curves:
      Likelihood: Gamma(n + 1, total)
    marks:
      ML: rate

text: |
  << story.setting >>, in << story.unit >>: **<< times | join(", ", " and ") >>**. Take the times to be independent.

  In an *exponential* model, each time $x$ has density $\lambda e^{-\lambda x}$, and $P(X > x) = e^{-\lambda x}$.

parts:
  total:
    ask: The exponential model's likelihood is $\lambda^<< n >> e^{-c \lambda}$. What is $c$?
    kind: exact
    answer: sum(times)
    hint: Multiply the << n >> densities together. What happens to their exponents?
    mistakes:
      average_for_total:
        answer: average
        feedback: This looks like the average time. Multiplying the densities adds their exponents, which gives a total.
  rate:
    ask: What is the maximum likelihood (ML) estimate of $\lambda$?
    kind: number
    answer: n / total
    hint: Take the logarithm of the likelihood, and find where its slope is zero.
    mistakes:
      mean_for_rate:
        answer: total / n
        feedback: This looks like the average time, which estimates $1 / \lambda$. Long times mean a low rate.
      n_left_out:
        answer: 1 / total
        feedback: It looks as if you lost the power of $\lambda$. The logarithm of $\lambda^<< n >>$ is $<< n >> \log \lambda$.
  longer:
    ask: In this model, what is the ML estimate of the probability that a << story.one >> exceeds << limit >> << story.unit >>?
    kind: probability
    answer: exp(-exponent)
    hint: The ML estimate of a function of $\lambda$ is that function of the ML estimate.
    mistakes:
      other_side:
        answer: 1 - exp(-exponent)
        feedback: This looks like the probability of a shorter time.
      density_for_probability:
        answer: rate * exp(-exponent)
        feedback: This looks like the density at << limit >>. The probability of a longer time has no $\lambda$ in front.
  upper:
    ask: >-
      In a *uniform* model, the density is $1 / \theta$ for $0 \le x \le \theta$, and 0 for any other $x$. From the same times, what is
      the ML estimate of $\theta$?
    kind: exact
    answer: max(times)
    hint: No slope is zero here. Which values of $\theta$ could have given all these times, and which of those gives the highest density?
    mistakes:
      mean_matched:
        answer: 2 * average
        feedback: This looks like twice the average, which matches the model's mean to the data's. It does not maximise the likelihood.
      smallest_for_largest:
        answer: min(times)
        feedback: This looks like the shortest time. With that $\theta$, the longer times would be impossible.
  best:
    ask: What is the natural logarithm of the **exponential** model's likelihood, at its ML estimate?
    kind: number
    answer: n * per_time
    hint: Put your estimate into the logarithm of the likelihood.
    mistakes:
      exponent_left_out:
        answer: n * log_rate
        feedback: This looks like the logarithm of $\lambda^<< n >>$ alone. The factor $e^{-c \lambda}$ adds $-c \lambda$.

solution: |
  The times are independent, so their densities multiply and the exponents add. That makes $c$ the total time:
  << times | join(" + ") >> = << total >>.
  The logarithm of the likelihood is $<< n >> \log \lambda - << total >> \lambda$. Its slope, $<< n >> / \lambda - << total >>$, is zero at

  $$\hat\lambda = << n >> \div << total >> << rate | equals >>,$$

  which is 1 divided by the average time.

  << curve >>

  To estimate anything that depends on $\lambda$, put $\hat\lambda$ into it. The probability of a time over << limit >> is
  $e^{-(<< rate | fraction >>) \times << limit >>} << longer | equals >>$.

  The uniform model's likelihood is $1 / \theta^<< n >>$ if $\theta$ is at least as large as every time, and 0 if it is not. It falls
  as $\theta$ grows, so its highest point is at the smallest $\theta$ that the data allow: the longest time, << upper >>.

  At $\hat\lambda$ the term $<< total >> \lambda$ equals << n >>, so the exponential model's log-likelihood is
  $<< n >> \log\left(<< rate | fraction >>\right) - << n >> << best | equals >>$. The uniform model's is
  $-<< n >> \log << upper >> << uniform_best | equals >>$. The higher of the two marks the closer fit to these times.
