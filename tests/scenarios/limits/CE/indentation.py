# says: IndentationError
if True:
print(42)
