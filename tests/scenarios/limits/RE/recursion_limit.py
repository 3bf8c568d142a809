# says: RecursionError
def deeper():
    deeper()


deeper()
