# says: expected '42', got '41'
print(41)
