"""Brings a folder up to date, touching only files that are exactly as the judge wrote them."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

import msgspec

from judge.errors import UsageError
from judge.storage.cache import file_digest, write_hashed
from judge.storage.locations import make_output_folder
from judge.storage.replacing import move_into_place

DRAFTS = ".judge-drafts"
SITE_MANIFEST = ".judge-site.json"
FOREIGN = "foreign"
Digests = dict[str, list[str]]
File = tuple[str, Iterable[bytes]]  # its name in the folder, and its content in pieces


def publish(files: Iterable[File], out: Path, manifest: str = SITE_MANIFEST) -> list[Path]:
    """Returns the outdated files that were kept, because somebody has edited them."""
    make_output_folder(out)
    drafts = out / DRAFTS
    shutil.rmtree(drafts, ignore_errors=True)
    drafts.mkdir()
    try:
        new = {name: [_write(_at(drafts, name), content)] for name, content in files}
        old = _read_manifest(out, manifest)
        present = {name: _digest_at(out, name) for name in old | new}
        for name in new:
            if present[name] not in (None, *old.get(name, ()), *new[name]):
                raise UsageError(
                    f"{_at(out, name)} was not written by the judge, or has been edited since. "
                    "Move it away, or choose another --out. Nothing was changed."
                )
        # Listing both versions first means that an interrupted build disowns no file.
        both = {name: [*old.get(name, ()), *new.get(name, ())] for name in present}
        _write_manifest(out, manifest, both)
        for name in new:
            if present[name] not in new[name]:
                _at(out, name).parent.mkdir(parents=True, exist_ok=True)
                move_into_place(_at(drafts, name), _at(out, name))
        outdated = [name for name in old if name not in new and present[name]]
        edited = [name for name in outdated if present[name] not in old[name]]
        for name in set(outdated) - set(edited):
            _at(out, name).unlink()
        _write_manifest(out, manifest, new)
    finally:
        shutil.rmtree(drafts, ignore_errors=True)
    return [_at(out, name) for name in edited]


def not_as_written(paths: Iterable[Path], out: Path) -> list[Path]:
    """Those files in a site that no build will touch."""
    written = {_at(out, name): it for name, it in _read_manifest(out, SITE_MANIFEST).items()}
    return [it for it in paths if it.is_file() and file_digest(it) not in written.get(it, ())]


def _at(folder: Path, name: str) -> Path:
    """Names are UTF-8 on disk whatever the locale, as links to them are."""
    return folder / os.fsdecode(name.encode(errors="surrogateescape"))


def _read_manifest(out: Path, manifest: str) -> Digests:
    try:
        listed = msgspec.json.decode((out / manifest).read_bytes(), type=Digests)
    except (FileNotFoundError, msgspec.DecodeError):
        return {}
    return {name: digests for name, digests in listed.items() if _is_plain_place(out, name)}


def _write_manifest(out: Path, manifest: str, digests: Digests) -> None:
    _write(out / DRAFTS / manifest, [msgspec.json.encode(digests)])
    move_into_place(out / DRAFTS / manifest, out / manifest)


def _is_plain_place(out: Path, name: str) -> bool:
    """What lies outside `out` or behind a link is never the judge's, whatever a manifest says."""
    path = _at(top := out.resolve(), name)
    return path.resolve() == path and path.is_relative_to(top) and not path.is_dir()


def _digest_at(out: Path, name: str) -> str | None:
    """None if nothing is there."""
    if not _is_plain_place(out, name):
        return FOREIGN
    return file_digest(_at(out, name)) if _at(out, name).exists() else None


def _write(path: Path, content: Iterable[bytes]) -> str:
    path.parent.mkdir(parents=True, exist_ok=True)
    return write_hashed(path, content)
