title: Week 2
seed: demo
exercises: [beta-posterior, mean-and-map]
