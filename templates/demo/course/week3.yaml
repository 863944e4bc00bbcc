title: Week 3
seed: demo
exercises: [three-coins, update-again]
