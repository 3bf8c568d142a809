"""Brings a folder up to date, touching only files that are exactly as the judge wrote them."""

import os
from collections.abc import Mapping
from pathlib import Path

import msgspec

from judge.cache import digest_of
from judge.errors import UsageError

MANIFEST = ".judge-site.json"
DRAFT = ".judge-draft"
FOREIGN = "foreign"
Digests = dict[str, list[str]]


def publish(files: Mapping[str, bytes], out: Path) -> list[Path]:
    """Returns the outdated files that were kept, because somebody has edited them."""
    if out.exists() and not out.is_dir():
        raise UsageError(f"{out} is a file. Name a folder after --out.")
    old = _read_manifest(out)
    new = {name: [digest_of([content])] for name, content in files.items()}
    present = {name: _digest_at(out, name) for name in old | new}
    for name in new:
        if present[name] not in (None, *old.get(name, ()), *new[name]):
            raise UsageError(
                f"{out / name} was not written by the judge, or has been edited since. "
                "Move it away, or choose another --out. Nothing was changed."
            )
    # Listing both versions first means that an interrupted build disowns no file.
    both = {name: [*old.get(name, ()), *new.get(name, ())] for name in present}
    _write(out, MANIFEST, msgspec.json.encode(both))
    for name, content in files.items():
        if present[name] not in new[name]:
            _write(out, name, content)
    outdated = [name for name in old if name not in new and present[name]]
    edited = [name for name in outdated if present[name] not in old[name]]
    for name in set(outdated) - set(edited):
        (out / name).unlink()
    _write(out, MANIFEST, msgspec.json.encode(new))
    return [out / name for name in edited]


def _read_manifest(out: Path) -> Digests:
    try:
        listed = msgspec.json.decode((out / MANIFEST).read_bytes(), type=Digests)
    except (FileNotFoundError, msgspec.DecodeError):
        return {}
    return {name: digests for name, digests in listed.items() if _is_plain_place(out, name)}


def _is_plain_place(out: Path, name: str) -> bool:
    """What lies outside `out` or behind a link is never the judge's, whatever a manifest says."""
    path = out.resolve() / name
    return path.resolve() == path and path.is_relative_to(out.resolve()) and not path.is_dir()


def _digest_at(out: Path, name: str) -> str | None:
    """None if nothing is there."""
    if not _is_plain_place(out, name):
        return FOREIGN
    return digest_of([(out / name).read_bytes()]) if (out / name).exists() else None


def _write(out: Path, name: str, content: bytes) -> None:
    (out / name).parent.mkdir(parents=True, exist_ok=True)
    draft = out / DRAFT
    draft.unlink(missing_ok=True)
    draft.write_bytes(content)
    os.replace(draft, out / name)
