title: Six records
let:
  mac: [1, 2, 2, 8]
  pc: [2, 3]
  replies: chain(mac, pc)
  values: [1, 2, 3, 8]
  on_mac: ([count(mac, 1), count(mac, 2), count(mac, 3), count(mac, 8)])
  on_pc: ([count(pc, 1), count(pc, 2), count(pc, 3), count(pc, 8)])
text: >-
  Four Mac users gave the ratings << mac | join(", ") >>, and two PC users gave << pc | join(" and ") >>. One of the six is picked at random.
  $R$ is the rating, and $C$ is 1 for a PC and 0 for a Mac.
parts:
  table:
    ask: Give the joint distribution, with its margins.
    kind: table
    heading: $R$
    rows: ["1", "2", "3", "8"]
    columns:
      joint_mac: {title: $C = 0$, answer: on_mac / 6, total: p_mac}
      joint_pc: {title: $C = 1$, answer: on_pc / 6, total: p_pc}
      margin: joint_mac + joint_pc
  E_C: {ask: What is the mean of $C$?, kind: number, answer: p_pc}
  E_R: {ask: What is the mean of $R$?, kind: number, answer: sum(values * margin)}
  cov: {ask: What is their covariance?, kind: number, answer: sum(values * joint_pc) - E_C * E_R}
  P_W_gt_M:
    ask: One user of each kind is picked. What is the probability that the PC user's rating is the higher?
    kind: probability
    answer: (mean(mac < pc[0]) + mean(mac < pc[1])) / 2
