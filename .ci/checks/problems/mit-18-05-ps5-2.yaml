title: Both ends of a uniform
let:
  data: [1.2, 2.1, 1.3, 10.5, 5]
text: The values << data | join(", ", " and ") >> are independent and uniform between $a$ and $b$.
parts:
  a: {ask: What is the maximum likelihood estimate of $a$?, kind: exact, answer: min(data)}
  b: {ask: And of $b$?, kind: exact, answer: max(data)}
  general_a:
    ask: Now the data are any $x_1, x_2, \ldots, x_n$. Write the estimate of $a$.
    kind: expression
    variables: {x_min: [0, 1], xbar: [1, 2], x_max: [2, 3], n: [3, 20, whole]}
    answer: x_min
  general_b:
    ask: Write the estimate of $b$.
    kind: expression
    variables: {x_min: [0, 1], xbar: [1, 2], x_max: [2, 3], n: [3, 20, whole]}
    answer: x_max
