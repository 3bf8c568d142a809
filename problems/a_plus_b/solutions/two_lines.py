"""Wrong: expects each number on a line of its own."""

print(int(input()) + int(input()))
