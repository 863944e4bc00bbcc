title: Choosing a prior
topic: Beta

draw:
  story: shared(proportion)
  hunch:     # what Ana believes
    low:
      says: is probably small
      rival: high
      others: [middle, ends, flat]
    high:
      says: is probably large
      rival: low
      others: [middle, ends, flat]
    middle:
      says: is probably close to one half
      rival: flat
      others: [low, high, ends]
    ends:
      says: is near 0 or near 1, though I cannot say which
      rival: middle
      others: [low, high, flat]
    flat:
      says: could be anything, and no value is more plausible than another
      rival: middle
      others: [low, high, ends]
  plots: shuffle(chain([hunch.name, hunch.rival], sample(hunch.others, 2)))     # the four plotted shapes, in order
  peak: integer(6, 12)     # the larger parameter of the plotted humps
  mean: pick(chain(steps(0.1, 0.45, 0.05), steps(0.55, 0.9, 0.05)))     # of Ben's prior
  strength: denominator(mean) * integer(ceil(10 / denominator(mean)), max(1, 120 // denominator(mean)))     # the sum of Ben's two parameters
  change:     # what Ben does to his prior in the last part
    both_up: {says: doubled both parameters, effect: narrower, rival: wider}
    both_down: {says: halved both parameters, effect: wider, rival: narrower}
    alpha_up: {says: doubled α and left β alone, effect: higher, rival: lower}
    beta_up: {says: doubled β and left α alone, effect: lower, rival: higher}

require:
  - 0 < mean < 1 and strength > 0 and peak > 2
  - len(plots) == 4 and distinct(plots) and hunch in plots

let:
  letters: ["A", "B", "C", "D"]
  shapes: >-
    {"low": Beta(2, peak), "high": Beta(peak, 2), "middle": Beta(peak, peak), "ends": Beta(0.5, 0.5), "flat": Beta(1, 1)}
  looks: >-
    {"low": "has a hump near 0", "high": "has a hump near 1", "middle": "has a hump at one half",
    "ends": "dips in the middle and rises at both ends", "flat": "is level"}
  plotted: ([shapes[plots[0]], shapes[plots[1]], shapes[plots[2]], shapes[plots[3]]])

figures:
  candidates:
    description: >-
      Four densities. A << looks[plots[0]] >>, B << looks[plots[1]] >>, C << looks[plots[2]] >> and D << looks[plots[3]] >>.
    x_label: θ
    panels: true
    curves:
      Plot A: plotted[0]
      Plot B: plotted[1]
      Plot C: plotted[2]
      Plot D: plotted[3]
  bens:
    description: The density of Ben's prior, with its mean marked.
    x_label: θ
    curves:
      Ben's prior: Beta(alpha, beta)
    marks:
      mean: mean

text: |
  Let $\theta$ be << story.quantity >>. Ana and Ben have no data yet, and each wants a Beta prior for $\theta$.

  - Ana has a hunch: “I think that $\theta$ << hunch.says >>.”
  - Ben wants a $\text{Beta}(\alpha, \beta)$ prior with mean << mean >> and with $\alpha + \beta = << strength >>$.

parts:
  shape:
    ask: |
      Which of these four Beta densities fits Ana's hunch best?

      << candidates >>
    kind: choice
    shuffle: false
    options: {A: Plot A, B: Plot B, C: Plot C, D: Plot D}
    answer: letters[argmax([plots[0] == hunch, plots[1] == hunch, plots[2] == hunch, plots[3] == hunch])]
    hint: A density is high over the values of $\theta$ that you find plausible, and low over the rest.
    mistakes:
      shape_misread:
        answer: >-
          letters[argmax([plots[0] == hunch.rival, plots[1] == hunch.rival, plots[2] == hunch.rival, plots[3] == hunch.rival])]
        feedback: >-
          That density << looks[hunch.rival] >>, which does not seem to fit Ana's hunch. Read along the $\theta$ axis: the higher
          the curve, the more plausible the value beneath it.
  alpha:
    ask: What is Ben's $\alpha$?
    kind: exact
    answer: mean * strength
    hint: The mean of $\text{Beta}(\alpha, \beta)$ is $\alpha / (\alpha + \beta)$, and you know the bottom of that fraction.
    mistakes:
      parameters_swapped:
        answer: (1 - mean) * strength
        feedback: This looks like $\beta$. The mean is the first parameter's share of the total.
      mode_matched:
        answer: mean * (strength - 2) + 1
        feedback: It looks as if you put the peak at << mean >>. Ben wants the mean there.
      strength_ignored:
        answer: mean
        feedback: This looks like the mean itself, which is only the share of the total that $\alpha$ takes.
  beta:
    ask: What is Ben's $\beta$?
    kind: exact
    answer: strength - alpha
    hint: The two parameters add up to << strength >>.
    mistakes:
      total_for_beta:
        answer: strength
        feedback: This looks like $\alpha + \beta$. Take $\alpha$ away from it.
  effect:
    ask: What would happen to Ben's prior if he << change.says >>?
    kind: choice
    options:
      narrower: It would keep its mean and become narrower
      wider: It would keep its mean and become wider
      higher: Its mean would rise
      lower: Its mean would fall
    answer: change.effect
    hint: The ratio of the parameters sets the mean, and their total sets the confidence.
    mistakes:
      effect_reversed:
        answer: change.rival
        feedback: >-
          This seems to be the wrong way round. $\alpha$ pulls the mean towards 1 and $\beta$ pulls it towards 0, and a
          larger total means more confidence.

solution: |
  A density is high where $\theta$ is plausible. Ana said, “I think that $\theta$ << hunch.says >>.”
  Plot << shape >> fits that best.

  <% for plot in plots -%>
  - Plot << letters[loop.index0] >> is $\text{Beta}(<< shapes[plot].alpha >>, << shapes[plot].beta >>)$, which << looks[plot] >>.
  <% endfor %>
  Ben's mean is the share of the total that $\alpha$ takes, so $\alpha = << mean >> \times << strength >> = << alpha >>$.
  The rest is $\beta = << strength >> - << alpha >> = << beta >>$.

  << bens >>

  <% if effect == "narrower" -%>
  Doubling both parameters keeps their ratio, and so the mean. Their total is twice as large, so the prior is narrower.
  <%- elif effect == "wider" -%>
  Halving both parameters keeps their ratio, and so the mean. Their total is half as large, so the prior is wider.
  <%- elif effect == "higher" -%>
  Doubling $\alpha$ alone raises its share of the total, so the mean rises.
  <%- else -%>
  Doubling $\beta$ alone lowers $\alpha$'s share of the total, so the mean falls.
  <%- endif %>
