"""Turns the bytes of a UTF-8, UTF-16 or UTF-32 file into text."""

import io
from json import detect_encoding  # It reads byte-order marks and zero bytes, so it fits any text.


def decode(content: bytes, errors: str = "strict") -> str:
    """The text without its byte-order mark, and with a line feed for each line ending."""
    return io.TextIOWrapper(io.BytesIO(content), detect_encoding(content), errors).read()
