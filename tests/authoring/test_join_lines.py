import numpy as np
import pytest

from judge.kit import join_lines

TABLE = [[1.5, -2.0], [3.0, 4.0]]


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
@pytest.mark.parametrize(
    "form",
    [
        list,
        np.array,
        np.matrix,
        lambda rows: np.array(rows, dtype=np.float32),
        lambda rows: [np.array(row) for row in rows],
        lambda rows: zip(*zip(*rows, strict=True), strict=True),
        lambda rows: [[row] for row in rows],
    ],
)
def test_a_table_gives_a_line_for_each_row(form):
    assert join_lines((2, 2), form(TABLE)) == "2 2\n1.5 -2\n3 4\n"


def test_a_list_among_values_joins_their_line():
    neighbours = [[2, 3], [], [1]]
    assert join_lines([(len(them), them) for them in neighbours]) == "2 2 3\n0\n1 1\n"


def test_flat_rows_stay_one_line_each():
    assert join_lines(["ab", "c"], [], "a b", np.arange(3), 1e-9) == "ab c\n\na b\n0 1 2\n0\n"
