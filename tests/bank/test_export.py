"""Every problem of the bank is judged alike as a package."""

import pytest

from judge import engine
from judge.authoring.export.package import export
from judge.engine.options import ignore
from judge.problem.loader import load_problem
from judge.storage import locations

BANK = sorted(path.parent for path in locations.bundled("problems").glob("*/problem.yaml"))


def outcome(problem, file):
    report = engine.submit(problem, file)
    return report.verdict, report.score, [(it.verdict, it.score) for it in report.groups]


@pytest.mark.confined
@pytest.mark.parametrize("folder", BANK, ids=lambda folder: folder.name)
def test_the_round_trip(folder, tmp_path, is_long):
    problem = load_problem(folder)
    package, _ = export(problem, tmp_path, None, ignore)
    reference, *others = problem.definition.solutions
    wrong = [solution for solution in others if solution.expect == "WA"]
    for solution in reference, *(others if is_long else wrong[:1]):
        file = folder / "solutions" / solution.file
        found = outcome(package, file)
        assert found[0] == solution.expect, solution.file
        if is_long:  # otherwise the test of its soundness speaks for the original
            assert found == outcome(folder, file), solution.file
    statement = load_problem(package, with_statement=True).definition
    assert statement.title == problem.definition.title
    assert len(statement.samples) == len(problem.definition.samples)
