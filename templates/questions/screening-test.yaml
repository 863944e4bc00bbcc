title: What does a positive test mean?
topic: Discrete

draw:
  story:
    disease:
      setting: A clinic screens people for a disease.
      one: person
      many: people
      that: who
      are: have the disease
      are_not: do not have the disease
      is: has the disease
      flagged: test positive
      passed: test negative
      is_flagged: tests positive
      again: A person who tested positive takes a second test, with the same error rates, and tests positive again.
    factory:
      setting: A factory scans the parts that it makes for cracks.
      one: part
      many: parts
      that: that
      are: are cracked
      are_not: are sound
      is: is cracked
      flagged: fail the scan
      passed: pass the scan
      is_flagged: fails the scan
      again: A part that failed goes through a second scanner, with the same error rates, and fails again.
    spam:
      setting: A filter checks incoming emails for spam.
      one: email
      many: emails
      that: that
      are: are spam
      are_not: are genuine
      is: is spam
      flagged: are flagged
      passed: are let through
      is_flagged: is flagged
      again: An email that was flagged goes through a second filter, with the same error rates, and is flagged again.
    fraud:
      setting: An insurer checks claims for fraud.
      one: claim
      many: claims
      that: that
      are: are fraudulent
      are_not: are honest
      is: is fraudulent
      flagged: are flagged
      passed: are cleared
      is_flagged: is flagged
      again: A claim that was flagged goes through a second check, with the same error rates, and is flagged again.
  form: [false alarms, specificity]     # how the second error rate is given
  base_rate: integer(2, 15) / 100 if story.name == "spam" else pick(integer(1, 15) / 100, pick(0.002, 0.004, 0.005, 0.005, 0.006, 0.008))
  # Under 1%, only some rates give whole numbers out of 10,000.
  sensitivity: >-
    pick(0.75, 0.8, 0.85, 0.88, 0.9, 0.92, 0.94, 0.95, 0.96, 0.98) if base_rate >= 0.01
    else pick(0.8, 0.88, 0.9, 0.92, 0.94, 0.96, 0.98) if base_rate == 0.005 else pick(0.75, 0.8, 0.85, 0.9, 0.95)
  # 1 minus the specificity.
  false_rate: >-
    integer(4, 20) / 100 if base_rate >= 0.01 else pick(0.02, 0.04, 0.06, 0.08, 0.12) if base_rate == 0.005 else pick(0.05, 0.1, 0.15)

require:
  - 0 < base_rate < 1 and 0 < false_rate < sensitivity <= 1
  - form in ["false alarms", "specificity"]

prefer:
  - denominator(retest) < 100000
  - hits == floor(hits) and false_alarms == floor(false_alarms)

let:
  specificity: 1 - false_rate
  cases: 10000 * base_rate
  others: 10000 - cases
  positives: hits + false_alarms
  hit_again: posterior * sensitivity
  alarm_again: (1 - posterior) * false_rate
  evidence_again: hit_again + alarm_again

figures:
  path:
    description: The probability before any result, after the first and after the second.
    y_label: Probability
    categories: ["Before", "One result", "Two results"]
    bars:
      "": [base_rate, posterior, retest]

text: |
  << story.setting >>

  - Of all the << story.many >>, << base_rate | percent >> << story.are >>.
  - Of those << story.that >> << story.are >>, << sensitivity | percent >> << story.flagged >>.
  - Of those << story.that >> << story.are_not >>,
    <% if form == "specificity" %><< specificity | percent >> << story.passed >><% else %><< false_rate | percent >> << story.flagged >><% endif %>.

parts:
  hits:
    ask: On average, out of 10,000 << story.many >>, how many << story.are >> and << story.flagged >>?
    kind: exact
    answer: cases * sensitivity
    hint: First find how many of the 10,000 << story.are >>.
    mistakes:
      share_of_everyone:
        answer: 10000 * sensitivity
        feedback: It looks as if you took << sensitivity | percent >> of all 10,000. It applies only to those << story.that >> << story.are >>.
      every_case:
        answer: cases
        feedback: This looks like all those << story.that >> << story.are >>. Only << sensitivity | percent >> of them << story.flagged >>.
      proportion_for_count: base_rate * sensitivity
  false_alarms:
    ask: On average, out of 10,000 << story.many >>, how many << story.are_not >> but << story.flagged >> anyway?
    kind: exact
    answer: others * false_rate
    hint: Find how many << story.are_not >>, and what share of those << story.flagged >>.
    mistakes:
      specificity_for_false_rate:
        answer: others * specificity
        feedback: This looks like the number << story.that >> << story.are_not >> and << story.passed >>. You need the rest of that group.
      share_of_everyone:
        answer: 10000 * false_rate
        feedback: It looks as if you took << false_rate | percent >> of all 10,000. It applies only to those << story.that >> << story.are_not >>.
      proportion_for_count: (1 - base_rate) * false_rate
  evidence:
    ask: What is the probability that a randomly chosen << story.one >> << story.is_flagged >>?
    kind: probability
    answer: positives / 10000
    hint: Both of the groups that you have counted << story.flagged >>.
    mistakes:
      likelihood_total: sensitivity + false_rate
      false_alarms_left_out:
        answer: hits / 10000
        feedback: This seems to count only those << story.that >> << story.are >>. Some of the others << story.flagged >> too.
  posterior:
    ask: A randomly chosen << story.one >> << story.is_flagged >>. What is the probability that this << story.one >> << story.is >>?
    kind: probability
    answer: hits / (10000 * evidence)
    hint: Look only at those << story.that >> << story.flagged >>. What share of them << story.are >>?
    mistakes:
      likelihood_for_posterior: sensitivity
      not_normalised: base_rate * sensitivity
      prior_unchanged: base_rate
      base_rate_ignored: sensitivity / (sensitivity + false_rate)
      odds_for_probability: hits / false_alarms
      evidence_for_posterior:
        answer: base_rate * sensitivity + (1 - base_rate) * false_rate
        feedback: This looks like the overall chance of the result. That is the bottom of the fraction in Bayes' theorem.
      specificity_for_posterior:
        answer: specificity
        feedback: This looks like 1 minus the false alarm rate. That describes the test, and takes no account of the base rate.
      likelihoods_subtracted:
        answer: sensitivity - false_rate
        feedback: It looks as if you subtracted one rate from the other. They are shares of different groups, so count each group.
  retest:
    ask: >-
      << story.again >> The two results are independent, given whether or not the << story.one >> << story.is >>.
      What is the probability now that this << story.one >> << story.is >>?
    kind: probability
    answer: hit_again / evidence_again
    hint: Your last answer takes the place of the base rate.
    mistakes:
      first_prior_again: base_rate * sensitivity / (base_rate * sensitivity + (1 - base_rate) * false_rate)
      not_normalised: posterior * sensitivity

solution: |
  Picture 10,000 << story.many >>.

  - << cases >> << story.are >>, and $<< cases >> \times << sensitivity >> = << hits >>$ of those << story.flagged >>.
  - << others >> << story.are_not >>, and $<< others >> \times << false_rate >> = << false_alarms >>$ of those << story.flagged >> too.
  <%- if form == "specificity" %> (The false alarm rate is $1 - << specificity >> = << false_rate >>$.)<% endif %>

  In all, << positives >> of the 10,000 << story.flagged >>, so the probability of that result is
  $<< positives >> \div 10{,}000 << evidence | equals >>$. Given the result,
  only those << positives >> matter, and the probability that the << story.one >> << story.is >> is

  $$\frac{<< hits >>}{<< hits >> + << false_alarms >>} << posterior | equals >>.$$

  This is Bayes' theorem, in counts. It answers a different question from the << sensitivity | percent >> that you were given, and
  depends on the base rate: a small share of a large group can be a lot of false alarms.

  For the second result, that posterior is the new prior. In counts, start from those two groups and apply the same two rates again:

  $$\frac{<< hits >> \times << sensitivity >>}{<< hits >> \times << sensitivity >> + << false_alarms >> \times << false_rate >>}
  << retest | equals >>.$$

  << path >>
