"""Turning a library's failure to read a file into a message."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile

from python_calamine import CalamineError

from causalboard.core.errors import UserError, did_you_mean


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """A block that reads `path`, and in which a missing or damaged file is a `UserError`."""
    if path.is_dir():
        raise UserError(f"{path} is a folder. Give a file.")
    if not path.exists():
        neighbours = [file.name for file in path.parent.glob(f"*{path.suffix}")]
        raise UserError(f"There is no file {path}.{did_you_mean(path.name, neighbours)}")
    try:
        yield
    except UserError:
        raise
    except UnicodeError:
        raise UserError(f"{path} is not UTF-8 text. Save it as 'CSV UTF-8'.") from None
    except PermissionError:
        raise UserError(f"You may not read {path}. Check its permissions.") from None
    except (
        OSError,
        EOFError,
        ValueError,
        KeyError,
        RuntimeError,
        CalamineError,
        BadZipFile,
        zlib.error,
    ) as error:
        cause = " ".join(str(error).split())[:200]
        raise UserError(
            f"Cannot read {path}: {cause}. It may be truncated or of another format: save or copy it again."
        ) from error
