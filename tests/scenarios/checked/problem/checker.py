def check(test, output, answer):
    if sum(output.integers(2, 1, 10**9)) != test.integer():
        output.reject("Their sum is another.")
