# says: more than 0.5 s of CPU time
while True:
    pass
