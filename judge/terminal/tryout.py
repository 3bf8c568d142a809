"""What `judge test` prints: everything, unclipped, ready to copy."""

from collections.abc import Iterable, Iterator, Sequence

from judge.core.verdict import Verdict
from judge.practice.tryout import Tryout
from judge.terminal.failure import failure_sections, joined
from judge.terminal.text import bold, dialogue_lines, dim, one_line, printable, status, wrapped

SHOWN_CHARACTERS = 4000  # of one of the problem's own tests; a longer one is shown in excerpts


def tryouts_as_text(
    tryouts: Iterable[Tryout], is_interactive: bool, is_brief: bool
) -> Iterator[str]:
    """When brief, only unchecked outputs are spelt out, and at the end the first failure."""
    first_failure = None
    for tryout in tryouts:
        has_failed = tryout.result.verdict is not Verdict.AC
        if not is_brief or (tryout.expected is None and not has_failed):
            yield _in_full(tryout, is_interactive, is_brief)
        elif has_failed and not first_failure:
            first_failure = tryout
        else:
            yield "\n".join(_heading(tryout))
    if first_failure:
        yield _in_full(first_failure, is_interactive, is_brief)


def _heading(tryout: Tryout) -> list[str]:
    result = tryout.result
    passed = result.verdict is Verdict.AC
    mark = "ran" if passed and tryout.expected is None else result.verdict
    cost = dim(f"{result.cpu_seconds:.2f} s, {result.memory_mib:.0f} MiB")
    title = f"{status(mark, passed)}  {bold(one_line(result.name))}  {cost}"
    return [title, *wrapped(printable(f"{result.message} {tryout.note}".strip()))]


def _in_full(tryout: Tryout, is_interactive: bool, is_brief: bool) -> str:
    result = tryout.result
    passed = result.verdict is Verdict.AC
    lines = _heading(tryout)
    if (
        (is_brief or tryout.is_asked_by_name)
        and result.failure
        and len(tryout.input + tryout.output) > SHOWN_CHARACTERS
    ):
        _, *excerpts = failure_sections(
            "", result.verdict, "", result.failure, is_interactive, False
        )
        return joined([lines, *excerpts]) + "\n"
    if tryout.call:
        lines += _block("Call", tryout.call)
    else:
        lines += _block("What the judge knew" if is_interactive else "Input", tryout.input)
    if is_interactive:
        lines += [dim("Dialogue"), *dialogue_lines(tryout.output.splitlines())]
    else:
        if tryout.expected is not None and not passed:
            lines += _block("Expected", tryout.expected)
        if tryout.output or not tryout.call:
            lines += _block("Returned" if tryout.call else "Your output", tryout.output)
    if tryout.stderr:
        lines += _block("Printed" if tryout.call else "Your stderr", tryout.stderr)
    return "\n".join(lines) + "\n"


def tally(tryouts: Sequence[Tryout]) -> str:
    checked = [it for it in tryouts if it.expected is not None]
    unchecked = [it for it in tryouts if it.expected is None]
    parts = []
    for some, word in (checked, "passed"), (unchecked, "ran to the end"):
        if some:
            passed = sum(tryout.result.verdict is Verdict.AC for tryout in some)
            parts.append(status(f"{passed} of {len(some)} {word}.", passed == len(some)))
    return " ".join(parts)


def _block(label: str, text: str) -> list[str]:
    shown = printable(text.removesuffix("\n").expandtabs(4))
    return [dim(label), "  " + shown.replace("\n", "\n  ") if text else dim("  (empty)")]
