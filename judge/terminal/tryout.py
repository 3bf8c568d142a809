"""What `judge test` prints: everything, unclipped, ready to copy."""

from collections.abc import Sequence

from judge.core.verdict import Verdict
from judge.practice.tryout import Tryout
from judge.terminal.failure import failure_sections, joined
from judge.terminal.text import bold, dialogue_lines, dim, one_line, printable, status, wrapped

SHOWN_CHARACTERS = 4000  # of one of the problem's own tests; a longer one is shown in excerpts


def tryout_as_text(tryout: Tryout, is_interactive: bool) -> str:
    result = tryout.result
    passed = result.verdict is Verdict.AC
    mark = "ran" if passed and tryout.expected is None else result.verdict
    cost = dim(f"{result.cpu_seconds:.2f} s, {result.memory_mib:.0f} MiB")
    lines = [f"{status(mark, passed)}  {bold(one_line(result.name))}  {cost}"]
    lines += wrapped(printable(f"{result.message} {tryout.note}".strip()))
    if tryout.is_asked_by_name and len(tryout.input + tryout.output) > SHOWN_CHARACTERS:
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
    passed = sum(tryout.result.verdict is Verdict.AC for tryout in tryouts)
    word = "passed" if any(tryout.expected is not None for tryout in tryouts) else "ran to the end"
    return status(f"{passed} of {len(tryouts)} {word}.", passed == len(tryouts))


def _block(label: str, text: str) -> list[str]:
    shown = printable(text.removesuffix("\n").expandtabs(4))
    return [dim(label), "  " + shown.replace("\n", "\n  ") if text else dim("  (empty)")]
