"""Writes a file whole or not at all."""

import os
import stat
from contextlib import suppress
from pathlib import Path

_drafts: set[Path] = set()


def write_atomically(path: Path, content: bytes) -> None:
    """Replace the file, or the one that it links to. After any error it is as it was."""
    target = Path(os.path.realpath(path))
    # Beside the target, because only a rename within one disk is atomic.
    draft = target.with_name(f".herdlens-{os.urandom(8).hex()}.tmp")
    _drafts.add(draft)
    try:
        with draft.open("xb") as file:
            _copy_permissions(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        _discard(draft)
    _sync_folder(target.parent)


def discard_drafts() -> None:
    """Remove what is half written, for a process that is about to end without unwinding."""
    for draft in list(_drafts):
        _discard(draft)


def _discard(draft: Path) -> None:
    with suppress(OSError):
        draft.unlink()
    _drafts.discard(draft)


def _copy_permissions(old: Path, new: Path) -> None:
    # There may be no old file, and a memory stick has neither modes nor owners.
    with suppress(OSError):
        before = old.stat()
        new.chmod(stat.S_IMODE(before.st_mode))
        if os.name == "posix":
            # The group first: a member may give a file to it, but only root to another owner.
            os.chown(new, -1, before.st_gid)
            os.chown(new, before.st_uid, -1)


def _sync_folder(folder: Path) -> None:
    """Make the rename outlast a power cut, where the system lets a folder be opened."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
