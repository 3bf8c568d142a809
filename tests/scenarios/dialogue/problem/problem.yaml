title: Double it, in turns
statement: Answer each $x$ with $2x$, until $x = 0$.
limits: {time: 1, output: 1}
groups:
  - name: long
    tests: [{input: "200"}]
