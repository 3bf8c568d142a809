# says: to stderr
import os

while True:
    os.write(2, bytes(99999))
