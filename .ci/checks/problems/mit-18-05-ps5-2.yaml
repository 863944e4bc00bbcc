title: Both ends of a uniform
let:
  data: [1.2, 2.1, 1.3, 10.5, 5]
text: The values << data | join(", ", " and ") >> are independent and uniform between $a$ and $b$.
parts:
  a: {ask: What is the maximum likelihood estimate of $a$?, kind: exact, answer: min(data)}
  b: {ask: And of $b$?, kind: exact, answer: max(data)}
  general_a:
    ask: In general, $n$ values have the least $l$, the mean $m$ and the greatest $g$. Write the estimate of $a$.
    kind: expression
    variables: {l: [0, 1], m: [1, 2], g: [2, 3], n: [3, 20, whole]}
    answer: l
  general_b:
    ask: Write the estimate of $b$.
    kind: expression
    variables: {l: [0, 1], m: [1, 2], g: [2, 3], n: [3, 20, whole]}
    answer: g
