# says: ended before
input()
