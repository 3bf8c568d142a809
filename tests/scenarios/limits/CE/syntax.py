# says: ^ *File "syntax.py", line 2
print(42
