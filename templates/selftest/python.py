import numpy

print(numpy.int64(input()) * 2)
