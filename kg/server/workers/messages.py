"""The messages between the server, the fork server and the workers.

A message is a length and that much JSON. A `Reply` is followed by its body.
"""

import asyncio
import json
import mmap
import socket
import struct
from dataclasses import asdict, dataclass, field
from typing import Any

# To the fork server: an action and a worker's number. START comes with the worker's two sockets.
ORDER = struct.Struct("!Bq")
START, LOWER_PRIORITY, END = range(3)
_LENGTH = struct.Struct("!I")


@dataclass(frozen=True)
class Job:
    """A query; the path of a site's file that holds a query's answer; or a question's path and `form`."""

    sparql: str = ""
    accept: str = ""
    advice: bool = False
    library: bool = False
    path: str = ""
    form: str | None = None


@dataclass(frozen=True)
class Reply:
    """With a status other than 200 there is a `message` and no body. A `spent` worker is not used again."""

    status: int = 200
    message: str = ""
    media_type: str = ""
    size: int = 0
    warnings: list[str] = field(default_factory=list)
    spent: bool = False


def packed(message: Job | Reply) -> bytes:
    text = json.dumps(asdict(message)).encode()
    return _LENGTH.pack(len(text)) + text


def next_job(channel: socket.socket) -> Job | None:
    """Blocks. None once the server has closed the channel."""
    with channel.makefile("rb") as stream:
        start = stream.read(_LENGTH.size)
        return Job(**json.loads(stream.read(*_LENGTH.unpack(start)))) if start else None


async def next_reply(channel: socket.socket) -> Reply:
    """Raises EOFError if the other process has ended."""
    length = bytearray(_LENGTH.size)
    await fill(channel, length)
    text = bytearray(*_LENGTH.unpack(length))
    await fill(channel, text)
    fields: dict[str, Any] = json.loads(text)
    return Reply(**fields)


async def fill(channel: socket.socket, buffer: bytearray | mmap.mmap) -> None:
    rest = memoryview(buffer)
    while rest:
        if not (count := await asyncio.get_running_loop().sock_recv_into(channel, rest)):
            raise EOFError
        rest = rest[count:]
