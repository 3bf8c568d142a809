"""Finds the binary digits of the secret, from the highest down."""

n = int(input())
below = 0  # the greatest number known to be less than the secret
for bit in reversed(range(n.bit_length())):
    guess = below + 2**bit
    if guess > n:
        continue
    print(guess, flush=True)
    reply = input()
    if reply == "correct":
        break
    if reply == "higher":
        below = guess
