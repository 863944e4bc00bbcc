title: Week 4
seed: demo
exercises: [mean-and-map, why-it-moves.yaml]
