title: Double it
statement: Print $2x$.
limits: {time: 10, memory: 480}
samples:
  - {input: "21", output: "42"}
