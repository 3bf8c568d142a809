# says: more than 64 MiB
rows = []
while True:
    rows.append([0] * 99)
