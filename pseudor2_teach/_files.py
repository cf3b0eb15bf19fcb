"""Write files whole or not at all, and never over a user's own."""

import json
import os
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """Replace a file in one step, so that an interruption leaves the old one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def update_folder(
    folder: Path, files: Mapping[str, bytes], record_name: str
) -> tuple[list[str], list[str]]:
    """Write files that are missing or still as we left them. Return those written, and those kept.

    The record holds ``{"version": 1, "files": {path: SHA-256 of the file as it was written}}``.
    Without it, every file that differs counts as the user's.
    """
    folder.mkdir(parents=True, exist_ok=True)
    try:
        record = dict(json.loads((folder / record_name).read_bytes())["files"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        record = {}
    written, kept = [], []
    try:
        for name, content in files.items():
            target = folder / name
            present = target.read_bytes() if target.is_file() else None
            if present != content:
                is_ours = present is not None and (
                    sha256(present).hexdigest() == record.get(name)
                    or content.startswith(present)  # cut short, so it holds nothing of the user's
                )
                if os.path.lexists(target) and not is_ours:
                    kept.append(name)
                    continue
                write_whole(target, content)
                written.append(name)
            record[name] = sha256(content).hexdigest()
    finally:
        write_whole(
            folder / record_name, json.dumps({"version": 1, "files": record}, indent=1).encode()
        )
    return written, kept
