import random

print(random.choice([42]))
