# A template is one exercise, whose numbers are drawn for each student. After each edit, try:
#   bayesquiz show my-template.yaml      one variant with its keys (--open shows it as a page)
#   bayesquiz check my-template.yaml     look for faults over many variants

title: Germinating seeds

# Random values. `integer` includes both ends, and a list is picked from.
draw:
  plant: [basil, parsley, tomato]
  alpha: integer(2, 8)
  beta: integer(2, 8)
  sown: [10, 12, 15, 20, 25]
  sprouted: integer(1, sown - 1)     # a draw can use another

# Values are redrawn until these hold. They are also redrawn if a mistake below could pass for its key.
require:
  - 0 <= sprouted <= sown
  - sprouted != failed

# Values that are worked out from the draws. All arithmetic is exact: 1/3 stays a third.
let:
  failed: sown - sprouted

# Plots, which prose shows by name.
figures:
  densities:
    description: The prior density and the narrower posterior density.
    x_label: θ
    curves:
      Prior: Beta(alpha, beta)
      Posterior: Beta(a, b)

# Prose is Markdown, with $maths$ and << values >>. Start it with | and indent it.
text: |
  Let $\theta$ be the probability that a << plant >> seed sprouts. Your prior for $\theta$ is
  $\text{Beta}(<< alpha >>, << beta >>)$. You sow << sown >> seeds, and
  << sprouted | count("seed sprouts", "seeds sprout") >>. Your posterior is $\text{Beta}(a, b)$.

# The questions. Each part's name stands for its answer in later formulas.
parts:
  a:
    ask: What is $a$?
    kind: exact                      # only the value itself is right
    answer: alpha + sprouted

  b:
    ask: What is $b$?
    kind: exact
    answer: beta + failed
    hint: How many of the seeds did not sprout?
    mistakes:                        # wrong answers that you expect, and what to say about each
      all_seeds_added:
        answer: beta + sown
        feedback: It looks as if you added every seed. Only those that failed go to $b$.

  mean:
    ask: What is the posterior mean of $\theta$?
    kind: probability                # a fraction, a rounded decimal or a percentage
    points: 2
    answer: a / (a + b)              # it uses a and b, so a slip there is not punished again here
    mistakes:
      map_for_mean:                  # a shared mistake, with its own formula and feedback
      prior_ignored: sprouted / sown # a shared mistake's feedback, with this formula

# Students see this with their feedback, never on the sheet.
solution: |
  Add the seeds that sprouted to the first parameter and those that failed to the second:
  $a = << alpha >> + << sprouted >> = << a >>$ and $b = << beta >> + << failed >> = << b >>$.
  The posterior mean is $\frac{a}{a + b} << mean | equals >>$.

  << densities >>
