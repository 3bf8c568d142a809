# needs: posix
import os

os.mkdir("d", 0o300)
while True:
    open("d/x", "a").write("x" * 9999)
