title: Double it, as a function
statement: Return $2x$.
function: "def double(x: int) -> int"
samples:
  - {input: "21", output: "42"}
