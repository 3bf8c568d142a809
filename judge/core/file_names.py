"""Apart from the problem model, which takes long to import while a launcher waits to start."""

DEFINITION = "problem.yaml"
