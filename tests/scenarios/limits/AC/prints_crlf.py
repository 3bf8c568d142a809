import sys

sys.stdout.buffer.write(b"42\r\n")
