# says: it aborted
import os

os.write(2, b"\xff\xfe")
os.abort()
