"""Writing a user's file whole or not at all."""

import os
import secrets
from pathlib import Path

from wartable.errors import BadFile


def write_bytes(path: Path, data: bytes) -> None:
    """Through a temporary file, so that a failure leaves any earlier one whole."""
    temporary = path.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        try:
            with temporary.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise BadFile(f"Cannot write {path}: {error.strerror}") from error
