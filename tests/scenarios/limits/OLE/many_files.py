# says: 1000 files
for number in range(10**9):
    open(str(number), "w")
