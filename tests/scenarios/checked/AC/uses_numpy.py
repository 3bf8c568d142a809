import numpy

print(*numpy.array([int(input()), 2]) - 1)
