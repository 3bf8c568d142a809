import hashlib

import pytest

from judge.authoring.verify.verify import verify
from judge.problem.loader import load_problem
from judge.storage import locations

BANK = sorted(path.parent for path in locations.bundled("problems").glob("*/problem.yaml"))
each_problem = pytest.mark.parametrize("folder", BANK, ids=lambda folder: folder.name)


@each_problem
def test_it_is_sound(folder):
    assert [str(finding) for finding in verify(folder).findings] == []


@each_problem
def test_it_has_everything_that_teaches(folder):
    problem = load_problem(folder)
    definition = problem.definition
    assert definition.difficulty and definition.tags and definition.constraints
    assert definition.editorial and len(definition.hints) >= 2
    assert problem.validators and definition.stress
    assert any(sample.note for sample in definition.samples)
    assert sum(group.points for group in problem.groups) == 100
    wrong = [solution for solution in definition.solutions if solution.expect != "AC"]
    assert wrong and all(solution.hint for solution in wrong)
    assert len(definition.solutions) - len(wrong) >= 2
    listed = {solution.file for solution in definition.solutions}
    assert listed == {path.name for path in (folder / "solutions").glob("*.*")}


def test_seeds_never_change(bank_tests):
    """A change here would change the tests of every problem that anyone has written."""
    inputs = "".join(text for _, text, _ in bank_tests("edit_distance"))
    assert hashlib.sha256(inputs.encode()).hexdigest()[:16] == "271885844c56acc8"
