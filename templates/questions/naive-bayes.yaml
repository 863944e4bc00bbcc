title: Naive Bayes with smoothing
topic: Decisions

draw:
  story:
    mail: {one: email, many: emails, classes: [Spam, Genuine], words: [offer, today]}
    reviews: {one: review, many: reviews, classes: [Favourable, Hostile], words: [plot, long]}
    news: {one: article, many: articles, classes: [Sport, Politics], words: [season, leader]}
  sizes: sample(steps(5, 24), 2)     # the training examples in each class
  # How many of those hold each word. One class has never shown the first word.
  with_first: pick([0, integer(1, ceil(sizes[1] / 3))], [integer(1, ceil(sizes[0] / 3)), 0])
  with_second: ([integer(ceil(sizes[0] / 4), sizes[0] - 1), integer(ceil(sizes[1] / 4), sizes[1] - 1)])

require:
  - len(sizes) == 2 and len(with_first) == 2 and len(with_second) == 2
  - all(sizes > 0) and all(0 <= with_first <= sizes) and all(0 <= with_second <= sizes)

prefer:
  - min(unnormalised) >= 0.01 and denominator(posterior) < 100000

let:
  examples: sum(sizes)
  evidence: sum(unnormalised)
  raw: with_first * with_second / sizes
  has_zero: min(raw) == 0
  rivals: [posterior, 1 - posterior]

figures:
  bars:
    description: The prior and posterior probabilities of the two classes.
    y_label: Probability
    categories: story.classes
    bars:
      Prior: prior
      Posterior: rivals

text: |
  You train a naive Bayes classifier on << examples >> labelled << story.many >>. It looks at only two words, and notes whether each appears.

  | Class | << story.many | capital >> | With “<< story.words[0] >>” | With “<< story.words[1] >>” |
  |---|--:|--:|--:|
  <% for row in [0, 1] -%>
  | << story.classes[row] >> | << sizes[row] >> | << with_first[row] >> | << with_second[row] >> |
  <% endfor %>
  A class's prior is its share of the << story.many >>, with no smoothing. For the chance that a word appears in a class, use
  *Laplace smoothing*: add one imaginary << story.one >> that has the word, and one that does not.

  A new << story.one >> has **both** words.

parts:
  table:
    ask: Find each class's score, which is its prior times the chances of the two words.
    kind: table
    heading: Class
    rows:
      first: << story.classes[0] >>
      second: << story.classes[1] >>
    columns:
      prior:
        title: Prior
        answer: sizes / examples
        points: 1/2
        mistakes:
          equal_priors: 1/2
      first_word:
        title: Chance of “<< story.words[0] >>”
        answer: (with_first + 1) / (sizes + 2)
        points: 1/2
        hint: How many << story.many >> does each class have, once the imaginary ones are added? How many of those have the word?
        mistakes:
          not_smoothed:
            answer: with_first / sizes
            feedback: This looks like the plain proportion. Add the two imaginary << story.many >> first.
          half_smoothed:
            answer: (with_first + 1) / (sizes + 1)
            feedback: It looks as if you added 1 to the bottom. There are two imaginary << story.many >>, one with the word and one without.
      second_word:
        title: Chance of “<< story.words[1] >>”
        answer: (with_second + 1) / (sizes + 2)
        points: 1/2
        mistakes:
          not_smoothed:
            answer: with_second / sizes
            feedback: This looks like the plain proportion. Smoothing applies to every word, even one that has been seen.
          half_smoothed:
            answer: (with_second + 1) / (sizes + 1)
            feedback: It looks as if you added 1 to the bottom. There are two imaginary << story.many >>, one with the word and one without.
      unnormalised:
        title: Score
        answer: prior * first_word * second_word
        points: 1/2
        mistakes:
          base_rate_ignored:
            answer: first_word * second_word
            feedback: This looks like the likelihood alone. Multiply by the class's prior too.
  posterior:
    ask: What probability does the classifier give to the class “<< story.classes[0] >>”?
    kind: probability
    answer: unnormalised[0] / evidence
    hint: The scores are in the right proportions, but do not add up to 1.
    mistakes:
      not_normalised:
        answer: unnormalised[0]
        feedback: This looks like the class's score. Divide it by the total of the two scores.
      odds_for_probability: unnormalised[0] / unnormalised[1]

solution: |
  Smoothing turns a proportion $k / n$ into $(k + 1) / (n + 2)$, which is the posterior mean from a flat prior. The classifier is
  *naive* because it takes the words to be independent within a class, and so multiplies their chances.

  <% for row in [0, 1] -%>
  - << story.classes[row] >>: $\frac{<< sizes[row] >>}{<< examples >>} \times \frac{<< with_first[row] >> + 1}{<< sizes[row] >> + 2} \times \frac{<< with_second[row] >> + 1}{<< sizes[row] >> + 2} << unnormalised[row] | equals >>$
  <% endfor %>
  The probability of “<< story.classes[0] >>” is its share of the two scores:

  $$\frac{<< unnormalised[0] | fraction >>}{<< unnormalised[0] | fraction >> + << unnormalised[1] | fraction >>} << posterior | equals >>.$$

  <% if has_zero -%>
  Without smoothing, the count of 0 would make its class's score 0, whatever the other word said. A word that has not turned up
  in a few << story.many >> may be rare, but it is not impossible.
  <%- endif %>

  << bars >>
