# says: flush
import sys

while number := int(sys.stdin.readline()):
    print(2 * number)
