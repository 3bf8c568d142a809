"""The answers of the statistics and image problems agree with SciPy, scikit-learn and OpenCV."""

import numpy as np
import pytest

cv2 = pytest.importorskip("cv2")
ndimage = pytest.importorskip("scipy.ndimage")
stats = pytest.importorskip("scipy.stats")
covariance = pytest.importorskip("sklearn.covariance")
decomposition = pytest.importorskip("sklearn.decomposition")
preprocessing = pytest.importorskip("sklearn.preprocessing")

# A hundredth of the problems' tolerance, so that sound methods pass with room to spare.
TOLERANCE = 1e-8
# Eigenvalues closer than this share of the largest do not determine their components.
DISTINCT = 1e-6

SCIPY_BORDERS = {"zero": "constant", "reflect": "reflect", "mirror": "mirror"}
OPENCV_BORDERS = {
    "zero": cv2.BORDER_CONSTANT,
    "reflect": cv2.BORDER_REFLECT,
    "mirror": cv2.BORDER_REFLECT_101,
}


def table(lines):
    return np.loadtxt(lines, ndmin=2)


def cases(bank_tests, problem_id):
    """Each test's name, the fields of its first line, its other lines and its answer's lines."""
    for name, given, answer in bank_tests(problem_id):
        header, *body = given.splitlines()
        yield name, header.split(), body, answer.splitlines()


def assert_close(ours, theirs, name):
    assert ours.shape == theirs.shape, name
    error = np.max(abs(ours - theirs) / np.maximum(1, abs(theirs)), initial=0)
    assert error <= TOLERANCE, f"{name} is off by {error:.3g}"


def covariance_by_scikit_learn(rows):
    fitted = covariance.EmpiricalCovariance(store_precision=False).fit(rows)
    return np.vstack([fitted.location_, fitted.covariance_ * len(rows) / (len(rows) - 1)])


def covariance_by_welford(rows):
    means, sums = np.zeros(rows.shape[1]), 0
    for count, row in enumerate(rows, 1):
        gaps = row - means
        means += gaps / count
        sums += np.outer(gaps, row - means)
    return np.vstack([means, sums / (len(rows) - 1)])


@pytest.mark.parametrize("method", [covariance_by_scikit_learn, covariance_by_welford])
def test_covariance_matrix(bank_tests, method):
    for name, _, body, answer in cases(bank_tests, "covariance_matrix"):
        assert_close(table(answer), method(table(body)), name)


def test_gaussian_entropy(bank_tests):
    for name, _, body, answer in cases(bank_tests, "gaussian_entropy"):
        fitted = stats.norm(*stats.norm.fit(table(body)[0]))
        assert_close(table(answer), np.atleast_2d(fitted.entropy()), name)


def test_standardize(bank_tests):
    scalers = {"zscore": preprocessing.StandardScaler, "minmax": preprocessing.MinMaxScaler}
    modes = set()
    for name, (_, _, mode), body, answer in cases(bank_tests, "standardize"):
        assert_close(table(answer), scalers[mode]().fit_transform(table(body)), name)
        modes.add(mode)
    assert modes == set(scalers)


def blur_by_scipy(image, size, sigma, border):
    mode = SCIPY_BORDERS[border]
    return ndimage.gaussian_filter(image, sigma, mode=mode, radius=size // 2, axes=(0, 1))


def blur_by_opencv(image, size, sigma, border):
    return cv2.GaussianBlur(image, (size, size), sigma, borderType=OPENCV_BORDERS[border])


@pytest.mark.parametrize("blur", [blur_by_scipy, blur_by_opencv])
def test_gaussian_kernel_is_the_blur_of_one_pixel(bank_tests, blur):
    for name, (size, sigma), _, answer in cases(bank_tests, "gaussian_kernel"):
        size = int(size)
        image = np.pad([[1.0]], size // 2)
        assert_close(table(answer), blur(image, size, float(sigma), "zero"), name)


@pytest.mark.parametrize("blur", [blur_by_scipy, blur_by_opencv])
def test_gaussian_blur(bank_tests, blur):
    borders = set()
    for name, (*numbers, sigma, border), body, answer in cases(bank_tests, "gaussian_blur"):
        h, w, c, size = map(int, numbers)
        blurred = blur(table(body).reshape(h, w, c), size, float(sigma), border)
        assert_close(table(answer), blurred.reshape(h, w * c), name)
        borders.add(border)
    assert borders == {"zero", "reflect", "mirror"}


# Where all rows are equal, scikit-learn divides 0 by 0 for the shares of variance, unused here.
@pytest.mark.filterwarnings("ignore:invalid value encountered in divide:RuntimeWarning")
def test_pca(bank_tests):
    compared = 0
    for name, header, body, answer in cases(bank_tests, "pca"):
        _, d, k = map(int, header)
        rows = table(body)
        fitted = decomposition.PCA(svd_solver="full").fit(rows)
        # With fewer rows than columns, scikit-learn leaves out eigenvalues that are zero.
        spectrum = np.pad(fitted.explained_variance_, (0, d - fitted.n_components_))
        assert_close(table(answer[:1])[0], spectrum[:k], f"{name}, eigenvalues")

        components, projections = table(answer[1 : k + 1]), table(answer[k + 1 :])
        transformed = fitted.transform(rows)
        for j in range(k):
            if np.any(abs(np.delete(spectrum, j) - spectrum[j]) <= DISTINCT * spectrum[0]):
                continue
            sign = np.sign(components[j] @ fitted.components_[j])
            assert_close(components[j], sign * fitted.components_[j], f"{name}, component {j + 1}")
            assert_close(projections[:, j], sign * transformed[:, j], f"{name}, projection {j + 1}")
            compared += 1
    assert compared
