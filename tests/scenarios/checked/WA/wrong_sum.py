# says: Their sum is another
print(1, 1)
