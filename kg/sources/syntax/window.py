"""Reads a large text file a part at a time, and counts its lines and bytes."""

import codecs
import json
from typing import BinaryIO

from kg.records.raw import MAX_CHARACTERS, Unreadable

_FIRST_READ = 65_536
_SAVE_AS_UTF8 = "Save the file as UTF-8."


def with_line_feeds(text: str) -> str:
    if "\r" not in text:
        return text
    return text.replace("\r\n", "\n") if "\n" in text else text.replace("\r", "\n")


class Window:
    """The text from `position` on, which holds the next record whole if that is within the limit.

    Bytes that don't decode are carried along, so that they spoil only the record they are in.
    """

    def __init__(self, stream: BinaryIO) -> None:
        head = stream.read(_FIRST_READ)
        self.encoding = json.detect_encoding(head)
        self._errors = "surrogateescape" if self.encoding.startswith("utf-8") else "surrogatepass"
        self._decoder = codecs.getincrementaldecoder(self.encoding)(self._errors)
        self._stream = stream
        self.text = ""
        self.position = 0
        self.line = 1
        self._mark = len("".encode(self.encoding))  # The byte-order mark, which the decoder drops.
        self.offset = self._mark  # of `position`, in bytes from the start of the file
        self.reaches_end = False
        self._append(head, _FIRST_READ)
        self._fill()
        while self.text.startswith("\ufeff", self.position) and self.position < 3:
            self.skip_to(self.position + 1)

    def skip_to(self, end: int) -> None:
        passed = self.text[self.position : end]
        self.line += passed.count("\n")
        self.offset += len(passed.encode(self.encoding, self._errors)) - self._mark
        self.position = end
        self._fill()

    def check_encoding(self, end: int) -> None:
        """Refuses the text up to `end` if any of it did not decode."""
        piece = self.text[self.position : end]
        if piece.isascii():
            return
        try:
            piece.encode()
        except UnicodeEncodeError as error:
            message = f"The file is damaged {self.encoding[:6].upper()}: it holds half of a character."
            if self.encoding.startswith("utf-8"):
                byte = ord(piece[error.start]) - 0xDC00
                message = f"The file is not UTF-8: byte 0x{byte:02X} is in another encoding, such as Latin-1."
            line = self.line + piece.count("\n", 0, error.start)
            raise Unreadable("bad-encoding", message, _SAVE_AS_UTF8, line) from None

    def _fill(self) -> None:
        while not self.reaches_end and len(self.text) - self.position <= MAX_CHARACTERS:
            self._append(self._stream.read(MAX_CHARACTERS // 2), MAX_CHARACTERS // 2)

    def _append(self, chunk: bytes, asked: int) -> None:
        self.reaches_end = len(chunk) < asked
        try:
            self.text = self.text[self.position :] + self._decoder.decode(chunk, self.reaches_end)
        except UnicodeDecodeError as error:
            message = f"The file starts as {self.encoding[:6].upper()} but is damaged: {error.reason}."
            raise Unreadable("bad-encoding", message, _SAVE_AS_UTF8) from None
        self.position = 0
