def interact(test, program):
    for number in range(test.integer(), 0, -1):
        program.send(number)
        if program.receive().integer() != 2 * number:
            program.reject("That is not its double.")
    program.send(0)
