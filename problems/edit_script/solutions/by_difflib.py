"""Wrong: keeps the longest common blocks, and edits what lies between them."""

from difflib import SequenceMatcher

a, b = input(), input()

edits = []
for kind, a_start, a_end, b_start, b_end in SequenceMatcher(None, a, b).get_opcodes():
    if kind != "equal":
        paired = min(a_end - a_start, b_end - b_start)
        edits += [f"substitute {j + 1} {b[j]}" for j in range(b_start, b_start + paired)]
        edits += [f"insert {j + 1} {b[j]}" for j in range(b_start + paired, b_end)]
        edits += [f"delete {b_end + 1}"] * (a_end - a_start - paired)
print(len(edits), *edits, sep="\n")
