"""How ICPC and testlib programs are called, and how their answers are read."""

import math
import os
import re
from pathlib import Path

from judge.core.findings import BrokenProblem, Finding
from judge.core.problem import CheckerScore, Convention, Generated, JuryCode, Test
from judge.core.running import Execution, Limits
from judge.core.streams import text_of
from judge.engine.jury.answers import MESSAGE_BYTES, Assessment, breakdown
from judge.engine.jury.programs import WORKING_FOLDER
from judge.kit.protocol import DONE, REFUSED
from judge.kit.tokens import parse_real

INPUT, OUTPUT, ANSWER = "test.in", "test.out", "test.ans"
FOR_CHECKER = "interactor.out"  # testlib's tout
TESTLIB_REJECTIONS = (1, 2, 4, 8)
REJECTED = "The problem's checker rejects this output."


def generator_arguments(call: Generated) -> list[str]:
    """The seed comes last, where testlib hashes it with the rest."""
    if isinstance(call.args, list):
        given = call.args
    else:
        given = [f"--{name}={call.as_typed.get(name, it)}" for name, it in call.args.items()]
    return [*given, str(int(call.seed, 16) % 2**31)]


def with_last_flag_closed(arguments: list[str]) -> list[str]:
    """testlib takes the word after -sorted or -n10 as its value, even if that is the seed."""
    *given, seed = arguments
    if not given or not (flag := re.fullmatch(r"(--?[A-Za-z])([^=]*)", given[-1])):
        return arguments
    start, rest = flag.groups()
    closed = f"{start}={rest}" if rest[:1].isdigit() else f"{start}{rest}=true"
    return [*given[:-1], closed, seed]


def validator_arguments(code: JuryCode, test: Test) -> list[str]:
    if test.validated_as:
        return ["--group", test.validated_as]
    flags = dict(test.settings.validator_flags)
    named = (flags[name] for name in (code.file.name, code.file.stem, "") if name in flags)
    return [*next(named, ()), *test.settings.arguments]


def referee_arguments(code: JuryCode, test: Test, is_interactor: bool = False) -> list[str]:
    if code.convention is Convention.ICPC:
        return [INPUT, ANSWER, WORKING_FOLDER, *test.settings.checker_flags]
    return [INPUT, FOR_CHECKER if is_interactor else OUTPUT, ANSWER]


def read_validation(code: JuryCode, run: Execution, limits: Limits, test: Test) -> str | None:
    if run.outcome.excess:
        raise breakdown(code.file, run, limits, test.name)
    if run.outcome.exit_code == (DONE if code.convention is Convention.ICPC else 0):
        return None
    said = " ".join(run.stderr.split())[-300:].rstrip(".")
    return said or f"{code.file.name} exits with status {run.outcome.exit_code}"


def read_assessment(
    code: JuryCode, run: Execution, limits: Limits, test: Test, feedback: Path
) -> Assessment:
    status = None if run.outcome.excess else run.outcome.exit_code
    if code.convention is Convention.PLAIN:
        if status is None or run.outcome.crash:
            raise breakdown(code.file, run, limits, test.name)
        said = f"{text_of(run.stdout, MESSAGE_BYTES)}\n{run.stderr}".strip()
        last_words = said.rpartition("\n")[2][:MESSAGE_BYTES].removeprefix("wrong answer ")
        return Assessment((last_words or REJECTED) if status else None)
    if code.convention is Convention.TESTLIB:
        said = run.stderr.strip()[:MESSAGE_BYTES]
        if status == 7 or said.startswith("partially correct"):
            message = f"gives partial points on test {test.name}, but tests only pass or fail."
            raise BrokenProblem(Finding(code.file, None, f"{message} Use groups for points."))
        if status not in (0, *TESTLIB_REJECTIONS):
            raise breakdown(code.file, run, limits, test.name)
        return Assessment((re.sub(r"^wrong answer ", "", said) or REJECTED) if status else None)
    if status not in (DONE, REFUSED):
        remedy = "It must exit with 42 to accept, or 43 to reject."
        raise breakdown(code.file, run, limits, test.name, remedy)
    try:
        score = _score(feedback, test, is_accepted=status == DONE)
    except ValueError as error:
        raise BrokenProblem(Finding(code.file, None, f"{error} on test {test.name}.")) from None
    if status == DONE:
        return Assessment(None, score)
    messages = [_feedback(feedback, f"{reader}message.txt") for reader in ("team", "judge")]
    return Assessment(" ".join(dict.fromkeys(filter(None, messages))) or REJECTED)


def left_for_checker(folder: Path) -> bytes:
    return (folder / FOR_CHECKER).read_bytes() if _is_written(folder / FOR_CHECKER) else b""


def _score(feedback: Path, test: Test, is_accepted: bool) -> float | None:
    mode, ceiling = test.settings.checker_score, test.settings.accept_score
    score, share = (_feedback(feedback, f"{name}.txt") for name in ("score", "score_multiplier"))
    if mode is CheckerScore.IGNORED:
        return None
    if score is None and share is None:
        if is_accepted and mode is CheckerScore.REQUIRED:
            raise ValueError("accepts without writing score.txt")
        return None
    if not is_accepted or mode is CheckerScore.FORBIDDEN:
        raise ValueError(
            f"writes a score {'where none is expected' if is_accepted else 'but rejects'}"
        )
    if share is not None and (score is not None or mode is CheckerScore.REQUIRED):
        raise ValueError("writes score_multiplier.txt where score.txt gives the score")
    if (value := parse_real((score or share or "").encode())) is None:
        raise ValueError("writes a score that is no number")
    if mode is CheckerScore.REQUIRED:
        return value
    value *= 1 if share is None else ceiling
    if value < 0 or (value > ceiling and not math.isclose(value, ceiling)):
        raise ValueError(f"gives {value:g} points out of {ceiling:g}")
    return value


def _feedback(folder: Path, name: str) -> str | None:
    if not _is_written(folder / name):
        return None
    with open(folder / name, encoding="utf-8", errors="backslashreplace") as file:
        return file.read(MESSAGE_BYTES).strip()


def _is_written(file: Path) -> bool:
    """A link here is to one of the program's own files, and is no answer."""
    return os.path.isfile(file) and not os.path.islink(file)
