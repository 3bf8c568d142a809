# says: exited with status 3
print(42)
exit(3)
