"""Wrong: only insertions and deletions are tried."""

a, b = input(), input()

above = list(range(len(b) + 1))
for i, letter in enumerate(a, 1):
    row = [i]
    for j, other in enumerate(b):
        row.append(above[j] if letter == other else 1 + min(above[j + 1], row[j]))
    above = row
print(above[-1])
