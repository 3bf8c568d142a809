title: Double it
statement: Print $2x$.
limits: {time: 0.5}
samples:
  - {input: "21", output: "42"}
