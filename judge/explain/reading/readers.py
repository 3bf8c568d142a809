"""All the slips that can be read from a scene."""

from collections.abc import Iterator

from judge.explain.edits.python.tree import parsed
from judge.explain.reading import (
    arguments,
    braced_source,
    ceilings,
    declarations,
    outputs,
    printing,
    python_silence,
    python_source,
)
from judge.explain.reading.scene import Scene, Slip


def slips_in(scene: Scene) -> Iterator[Slip]:
    """Where two would explain the same, the likelier comes first."""
    if scene.problem.definition.function:
        yield from arguments.slips(scene)
    else:
        yield from printing.slips(scene)
    yield from ceilings.slips(scene)
    if scene.language == "python":
        if tree := parsed(scene.text):
            script = python_source.Script(scene, tree)
            yield from python_source.slips(script)
            yield from python_silence.slips(script)
    elif scene.language in ("c", "cpp", "java"):
        yield from braced_source.slips(scene)
        yield from declarations.slips(scene)
    yield from outputs.slips(scene)
