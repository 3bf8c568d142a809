"""Do the other right solutions, slow ones included, agree with the reference on random inputs?"""

from judge.authoring.verify.review import Review
from judge.core.problem import Test
from judge.core.report import TestResult
from judge.core.verdict import Verdict
from judge.languages.program import Program
from judge.problem.native.loader import generator_call

RANDOM_INPUTS = 200


def check_agreement(review: Review, programs: dict[int, Program]) -> None:
    problem, session = review.problem, review.session
    stress = problem.definition.stress
    if not stress or not problem.can_answer:
        review.notes.append("Without `stress` and a reference, no random inputs were tried.")
        return
    if not problem.can_generate(stress.generator):
        review.report("stress", "stress names a generator, but there is no generators.py. Add it.")
        return
    solutions = problem.definition.solutions
    # Only an interactor or a checker can find fault with the reference's own output.
    first = 0 if problem.interactor or problem.checkers else 1
    # In a dialogue, TLE usually stands for a program that waits, and it would wait again here.
    right = (Verdict.AC,) if problem.interactor else (Verdict.AC, Verdict.TLE)
    rivals = {
        place: session.trial(program)
        for place, program in programs.items()
        if place >= first and solutions[place].expect in right
        if program.compiles()
    }
    if not rivals.keys() - {0}:
        review.notes.append("List a brute force too, and it is compared with the reference.")
    failures: dict[int, list[TestResult]] = {place: [] for place in rivals}

    def compare(test: Test) -> None:
        with session.data.open_once(test) as files:
            for place, trial in rivals.items():
                if not failures[place]:
                    result = trial.run(test, files).result
                    if result.verdict is not Verdict.AC:
                        failures[place].append(result)

    line = problem.lines["stress"]
    # Negative repeats keep these apart from the tests that use the same call.
    tests = [
        Test(f"stress-{number}", "stress", generator_call(stress, -number), None, line)
        for number in range(1, RANDOM_INPUTS + 1)
    ]
    review.try_each("random inputs", tests, compare)
    for place, results in failures.items():
        if not results:
            continue
        file, result = solutions[place].file, results[0]
        if result.verdict is Verdict.TLE and solutions[place].expect is Verdict.TLE:
            review.notes.append(f"{file} is too slow even for the stress inputs.")
            continue
        assert result.failure
        shown = result.failure.input
        review.report(
            f"solutions.{place}",
            f"{file} gets {result.verdict} against the reference on a random input. "
            f"{result.message} Mend whichever is wrong, and add this input as a test:\n"
            + "\n".join([*shown.lines, "..."] if shown.continues else shown.lines),
        )
