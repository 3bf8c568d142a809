import numpy

numpy.ones((10**7, 10**7))
