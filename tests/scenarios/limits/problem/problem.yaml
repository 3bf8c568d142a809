title: Double it
statement: Print $2x$.
limits: {time: 5, memory: 64, output: 1}
samples:
  - {input: "21", output: "42"}
