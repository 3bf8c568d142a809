# says: not its double
while number := int(input()):
    print(3 * number, flush=True)
