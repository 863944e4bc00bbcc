"""What one run of marking leaves for the next, so that it need not work out the same things again."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

import msgspec

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import read_bytes, write_whole

T = TypeVar("T")

_CHECKSUM_BYTES = sha256().digest_size
_MAX_BYTES = 500_000_000


def key_of(*parts: object) -> bytes:
    """A digest of plain data: all that some outcome depends on."""
    try:
        data = msgspec.msgpack.encode(parts, enc_hook=repr)
    except (UnicodeError, OverflowError):
        # A student can send half a character, and a template can draw a huge number.
        data = ascii(parts).encode()
    return sha256(data).digest()[:16]


class Memory:
    """Plain data, each piece under the key of all that it was worked from. Losing any of it costs only time."""

    def __init__(self, earlier: dict[bytes, bytes] | None = None) -> None:
        self._earlier = earlier or {}
        self._used: dict[bytes, bytes] = {}

    @classmethod
    def load(cls, path: Path, program: bytes) -> "Memory":
        """Empty if the file is missing, is damaged, or is from a `program` with another digest."""
        with suppress(InputError):
            data = read_bytes(path, _MAX_BYTES)
            check, contents = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
            if check == _checksum(program, contents):
                return cls(msgspec.msgpack.decode(contents, type=dict[bytes, bytes]))
        return cls()

    def save(self, path: Path, program: bytes) -> None:
        """Only what has been used, so that the file does not grow from run to run."""
        contents = msgspec.msgpack.encode(dict(sorted(self._used.items())))
        write_whole(path, _checksum(program, contents) + contents)

    def begin_again(self) -> None:
        """Keep what has been used, but save it only if it is used again."""
        self._earlier, self._used = self._used or self._earlier, {}

    def get(self, key: bytes, shape: type[T]) -> T | None:
        if (data := self._used.get(key) or self._earlier.get(key)) is None:
            return None
        self._used[key] = data
        return msgspec.msgpack.decode(data, type=shape)

    def put(self, key: bytes, value: object) -> None:
        with suppress(UnicodeError):
            self._used[key] = msgspec.msgpack.encode(value)


def _checksum(program: bytes, contents: bytes) -> bytes:
    whole = sha256(program)
    whole.update(contents)
    return whole.digest()
