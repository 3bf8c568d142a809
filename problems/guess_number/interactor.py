GUESSES = 30


def interact(test, program):
    n, secret = test.integers(2)
    program.send(n)
    for _ in range(GUESSES):
        guess = program.receive().integer(1, n, name="a guess")
        if guess == secret:
            program.send("correct")
            return
        program.send("higher" if secret > guess else "lower")
    program.reject(f"All {GUESSES} guesses were wrong. The secret was {secret}.")
