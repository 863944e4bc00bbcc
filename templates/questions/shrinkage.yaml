title: Shrinkage across groups
topic: Models

draw:
  story:
    schools: {groups: schools, group: School, members: pupils, value: test score, unit: points}
    farms: {groups: farms, group: Farm, members: trees, value: yield, unit: kilograms}
    clinics: {groups: clinics, group: Clinic, members: patients, value: waiting time, unit: minutes}
  centre: integer(30, 60)     # the mean of the groups' true means
  between: integer(3, 7)     # their standard deviation
  within: integer(ceil(2 * between), ceil(3 * between))     # the standard deviation within a group
  sizes: shuffle([integer(2, 4), integer(5, 11), integer(12, 30)])
  averages: centre + shuffle([integer(6, 19), integer(6, 19), -integer(5, 19)])

require:
  - between > 0 and within > 0 and len(sizes) == 3 and len(averages) == 3 and all(sizes >= 1)

prefer:
  - distinct(averages) and sorted(estimate)[2] - sorted(estimate)[1] >= 1.5     # rounding cannot tip the last part

let:
  names: ["A", "B", "C"]
  error_variance: within ** 2 / sizes
  shift: weight * (averages - centre)
  raw_best: names[argmax(averages)] if distinct(averages) else ""

figures:
  bars:
    description: Each group's own average beside its posterior mean, which is nearer to the overall mean.
    x_label: << story.group >>
    y_label: << story.value | capital >> (<< story.unit >>)
    categories: names
    bars:
      Own average: averages
      Posterior mean: estimate

text: |
  You compare << story.groups >> by the mean << story.value >> of their << story.members >>, in << story.unit >>.

  - Across all << story.groups >>, the true means are Normal with mean << centre >> and **standard deviation** << between >>.
  - Within any one of them, the values for its << story.members >> are independent and Normal around its true mean, with
    **standard deviation** << within >>.

  You sample some << story.members >> from each of three << story.groups >>. Each posterior mean is then
  $w \times \text{own average} + (1 - w) \times << centre >>$, with its own weight $w$.

parts:
  table:
    ask: Find each weight and each posterior mean.
    kind: table
    heading: << story.group >>
    rows: [A, B, C]
    columns:
      size:
        title: << story.members | capital >>
        kind: exact
        answer: sizes
        given: true
      average:
        title: Own average
        kind: number
        answer: averages
        given: true
      weight:
        title: Weight $w$
        answer: between ** 2 / (between ** 2 + error_variance)
        hint: The weight is the own average's share of the total precision. An average of $n$ values has $1 / n$ of their variance.
        mistakes:
          weights_swapped:
            answer: error_variance / (between ** 2 + error_variance)
            feedback: This looks like $1 - w$. The larger a sample is, the more weight its own average should have.
          n_left_out:
            answer: between ** 2 / (between ** 2 + within ** 2)
            feedback: This looks like the weight of a single value. Divide the variance within a group by the size of its sample.
          sd_in_precision: between / (between + within / sizes)
      estimate:
        title: Posterior mean
        kind: number
        answer: centre + shift
        mistakes:
          prior_ignored:
            answer: averages
            feedback: This looks like the own average. What you know of the other << story.groups >> counts too.
          weights_swapped:
            answer: averages - shift
            feedback: It looks as if the weights are swapped. The own average takes $w$, and the overall mean takes $1 - w$.
  highest:
    ask: Which of the three has the highest posterior mean?
    kind: choice
    shuffle: false
    options: {A: << story.group >> A, B: << story.group >> B, C: << story.group >> C}
    answer: A if estimate[0] == max(estimate) else B if estimate[1] == max(estimate) else C
    hint: It need not be the one with the highest own average.

solution: |
  The spread across << story.groups >> is the prior for each one, with variance $<< between >>^2$. An own average of $n$ values has variance
  $<< within >>^2 / n$. Weighting by precision gives

  $$w = \frac{<< between >>^2}{<< between >>^2 + << within >>^2 / n}.$$

  Each posterior mean starts from << centre >>, and goes the share $w$ of the way to the own average.

  <% for row in [0, 1, 2] -%>
  - << story.group >> << names[row] >> has $n = << sizes[row] >>$, so $w << weight[row] | equals >>$, and its posterior mean is
    $<< centre >> + << weight[row] | fraction >> \times (<< averages[row] >> - << centre >>) << estimate[row] | equals >>$.
  <% endfor %>
  Every average is *shrunk* towards the overall mean, and the smallest sample keeps the smallest share of its distance: an extreme
  average from a few << story.members >> is largely luck. The highest posterior mean is that of << story.group >> << highest >>
  <%- if raw_best and raw_best != highest %>, although << story.group >> << raw_best >> has the highest own average<% endif %>.

  << bars >>
