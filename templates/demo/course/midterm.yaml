title: Midterm
seed: demo
exercises: [three-coins, mean-and-map, update-again]
