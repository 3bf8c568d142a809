"""Wrong: stops when one number is left, without guessing it."""

low, high = 1, int(input())
while low < high:
    guess = (low + high) // 2
    print(guess, flush=True)
    reply = input()
    if reply == "correct":
        break
    if reply == "higher":
        low = guess + 1
    else:
        high = guess - 1
