"""Reading the files that people write."""

from .output import Failure


def read_text(path: str, limit: int) -> str:
    """Read a UTF-8 file of at most `limit` characters. Raises `Failure` or `OSError`."""
    try:
        with open(path, encoding="utf-8-sig") as file:
            text = file.read(limit + 1)
    except UnicodeDecodeError:
        raise Failure(f"{path} is not UTF-8 text; save it as UTF-8.") from None
    if len(text) > limit:
        raise Failure(f"{path} is too long: the limit is {limit} characters.")
    return text
