import os

print(2 * int(os.read(0, os.fstat(0).st_size)))
