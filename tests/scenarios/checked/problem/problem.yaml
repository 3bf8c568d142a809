title: Split it
statement: Print two positive numbers whose sum is $x$.
samples:
  - {input: "5", output: "2 3"}
groups:
  - name: generated
    tests: [{generator: number, count: 2}]
solutions: [{file: reference.py}]
