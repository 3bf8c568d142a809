"""Accepts whatever is within the tolerance of some right answer, in any sign or basis."""

import numpy as np

from judge.kit import is_close

# Eigenvalues closer than this share of the largest count as equal: rounding mixes their vectors.
EQUAL = 1e-7


def check(test, output, answer, tolerance):
    n, d, k = test.integers(3)
    rows = np.array(test.matrix(n, d))
    centred = rows - rows.mean(axis=0)
    spectrum, basis = np.linalg.eigh(centred.T @ centred / (n - 1))
    spectrum, basis = spectrum[::-1], basis[:, ::-1]

    for j, expected in enumerate(answer.reals(k), 1):
        value = output.real(name=f"eigenvalue {j}")
        if not is_close(value, expected, tolerance):
            output.reject(f"Eigenvalue {j} should be {expected:.9g}, not {value:.9g}.")

    components = np.array(output.matrix(k, d, name="a number of a component"))
    slack = tolerance * np.sqrt(d)  # how far a vector moves if each of its numbers is rounded
    for j, vector in enumerate(components):
        if abs((length := np.linalg.norm(vector)) - 1) > slack:
            output.reject(f"Component {j + 1} has length {length:.9g}, not 1.")
        others = basis[:, abs(spectrum - spectrum[j]) > EQUAL * spectrum[0]]
        if np.linalg.norm(vector @ others) > slack:
            output.reject(f"Component {j + 1} is not an eigenvector for eigenvalue {j + 1}.")
        for i in np.flatnonzero(abs(components[:j] @ vector) > 2 * slack):
            output.reject(f"Components {i + 1} and {j + 1} are not at right angles.")

    projections = np.array(output.matrix(n, k, name="a projection"))
    implied = centred @ components.T
    # The printed components are rounded, which moves what they imply by up to the second term.
    allowed = tolerance * (np.maximum(1, abs(implied)) + abs(centred).sum(axis=1, keepdims=True))
    for i, j in np.argwhere(abs(projections - implied) > allowed):
        output.reject(
            f"The projection of row {i + 1} on your component {j + 1} "
            f"should be {implied[i, j]:.9g}, not {projections[i, j]:.9g}."
        )
