"""The answers of the machine-learning problems, computed again with scikit-learn and SciPy."""

import numpy as np
import pytest

linalg = pytest.importorskip("scipy.linalg")
signal = pytest.importorskip("scipy.signal")
decomposition = pytest.importorskip("sklearn.decomposition")
neighbors = pytest.importorskip("sklearn.neighbors")
preprocessing = pytest.importorskip("sklearn.preprocessing")

MARGIN = 1e-8  # a hundredth of the problems' tolerance


def rows_of(text):
    return [np.array(line.split(), dtype=float) for line in text.splitlines()]


def assert_agrees(name, answer, expected_rows):
    rows = rows_of(answer)
    assert list(map(len, rows)) == list(map(len, expected_rows)), name
    ours, theirs = np.concatenate(rows), np.concatenate(expected_rows)
    error = (abs(ours - theirs) / np.maximum(1, abs(theirs))).max()
    assert error <= MARGIN, name


def weights_in_closed_form(features, targets, steps, rate):
    """Along each singular vector, a step covers a fixed share of the way to the best weight."""
    left, singular, right = linalg.svd(features, full_matrices=False)
    weights = np.zeros(features.shape[1])
    for value, direction, target in zip(singular, right, targets @ left, strict=True):
        share = 2 * rate * value**2 / len(features)
        # 1 - share would round away most of a tiny share.
        covered = -np.expm1(steps * np.log1p(-share)) if share < 1 else 1 - (1 - share) ** steps
        if value:
            weights += covered * target / value * direction
    return weights


def test_gradient_descent_matches_the_closed_form_and_eigvalsh(bank_tests):
    for name, text, answer in bank_tests("gradient_descent"):
        (n, _, steps, rate), *rows = rows_of(text)
        features, targets = np.array(rows)[:, :-1], np.array(rows)[:, -1]
        standardized = preprocessing.StandardScaler().fit_transform(features)
        bounds = [[1 / linalg.eigvalsh(x.T @ x / n)[-1]] for x in (features, standardized)]
        weights = weights_in_closed_form(features, targets, int(steps), rate)
        assert_agrees(name, answer, [weights, *bounds])


def moving_average(start, values, momentum):
    initial = np.full((1, len(values[0])), momentum * start)
    return signal.lfilter([1 - momentum], [1, -momentum], values, axis=0, zi=initial)[0][-1]


def test_batch_norm_matches_standard_scaler_and_a_linear_filter(bank_tests):
    for name, text, answer in bank_tests("batch_norm"):
        (_, _, epsilon, momentum), scales, shifts, *rest = rows_of(text)
        lines = iter(rest)
        *training, test = [np.array([next(lines) for _ in range(int(m))]) for (m,) in lines]
        scalers = [preprocessing.StandardScaler().fit(batch) for batch in training]
        mean = moving_average(0, [scaler.mean_ for scaler in scalers], momentum)
        variance = moving_average(1, [scaler.var_ for scaler in scalers], momentum)

        expected = []
        for scaler, batch in zip(scalers, training, strict=True):
            scaler.scale_ = np.sqrt(scaler.var_ + epsilon)  # it has no epsilon of its own
            expected.extend(scales * scaler.transform(batch) + shifts)
        inferred = scales * (test - mean) / np.sqrt(variance + epsilon) + shifts
        assert_agrees(name, answer, [*expected, mean, variance, *inferred])


@pytest.mark.parametrize("solver", ["full", "covariance_eigh"])
def test_pca_compress_matches_inverse_transform(bank_tests, solver):
    for name, text, answer in bank_tests("pca_compress"):
        (_, _, k), *images = rows_of(text)
        pca = decomposition.PCA(int(k), svd_solver=solver)
        rebuilt = pca.inverse_transform(pca.fit_transform(images))
        assert_agrees(name, answer, [[pca.explained_variance_ratio_.sum()], *rebuilt])


# Some tests have about one image for each label, which scikit-learn takes for a mistake.
@pytest.mark.filterwarnings("ignore:The number of unique classes")
def test_pca_classify_matches_the_nearest_neighbour_classifier(bank_tests):
    for name, text, answer in bank_tests("pca_classify"):
        header, *rows = rows_of(text)
        n, _, _, k = map(int, header)
        training, tests = np.array(rows[:n]), np.array(rows[n:])
        labels, images = training[:, 0].astype(int), training[:, 1:]
        pca = decomposition.PCA(k, svd_solver="full").fit(images)
        classifier = neighbors.KNeighborsClassifier(1).fit(pca.transform(images), labels)
        predicted = classifier.predict(pca.transform(tests))
        assert list(map(int, answer.split())) == predicted.tolist(), name
