title: Week 1
seed: demo
exercises: [three-coins, beta-posterior]
