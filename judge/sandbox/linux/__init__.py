"""The confined runner, which forks each program from a warm launcher."""
