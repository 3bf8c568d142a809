"""Wrong: the border loops stop one cell short."""

a, b = input(), input()

table = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
for i in range(len(a)):
    table[i][0] = i
for j in range(len(b)):
    table[0][j] = j
for i in range(1, len(a) + 1):
    for j in range(1, len(b) + 1):
        paired = table[i - 1][j - 1] + (a[i - 1] != b[j - 1])
        table[i][j] = min(table[i - 1][j] + 1, table[i][j - 1] + 1, paired)

print(table[-1][-1])
i, j = len(a), len(b)
while i or j:
    if j == 0 or (i and table[i][j] == table[i - 1][j] + 1):
        print("delete", i)
        i -= 1
    elif i == 0 or table[i][j] == table[i][j - 1] + 1:
        print("insert", i + 1, b[j - 1])
        j -= 1
    else:
        if a[i - 1] != b[j - 1]:
            print("substitute", i, b[j - 1])
        i, j = i - 1, j - 1
