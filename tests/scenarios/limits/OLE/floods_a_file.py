# says: to disk
file = open("x", "w")
while True:
    file.write("x" * 99999)
