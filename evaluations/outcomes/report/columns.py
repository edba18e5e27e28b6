"""Growing arrays of numbers, built quickly and kept small. Every line of a file passes through them."""

import struct
from collections.abc import Sequence
from datetime import UTC, datetime
from math import nan
from operator import itemgetter
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from evaluations.outcomes.attempts import plain_name

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

_pack = msgspec.msgpack.Encoder().encode
# MessagePack's two usual timestamps: whole seconds, and 30 bits of nanoseconds before 34 bits of seconds.
_WHOLE_SECONDS, _WITH_FRACTION = np.dtype(">u2,>u4"), np.dtype(">u2,>u8")
_WHOLE_SECONDS_MARK, _WITH_FRACTION_MARK = 0xD6FF, 0xD7FF


class Column:
    """A growing array. `code` is a type code that `struct` and numpy share."""

    def __init__(self, code: str) -> None:
        self._code = code
        self._bytes = bytearray()

    def add(self, values: Sequence[float]) -> None:
        self._bytes += struct.Struct(f"{len(values)}{self._code}").pack(*values)

    def add_small(self, values: Sequence[int]) -> None:
        """Like `add` for numbers that are not negative, and several times quicker where each takes a byte."""
        if self._code == "b":
            self._bytes += bytearray(values)
        else:
            self.add(values)

    def array(self) -> NDArray[Any]:
        return np.frombuffer(self._bytes, self._code)


class Times(Column):
    """Seconds since 1970, with NaN for no time."""

    def __init__(self) -> None:
        super().__init__("d")

    def add_times(self, times: list[datetime | None]) -> None:
        seconds = _all_at_once(times) if len(times) > 15 else None
        if seconds is None:
            self.add([nan if time is None else (time - EPOCH).total_seconds() for time in times])
        else:
            self._bytes += seconds.tobytes()


def _all_at_once(times: list[datetime | None]) -> NDArray[np.float64] | None:
    """Converts times in C, by way of MessagePack: five times quicker. None unless all take the same form."""
    packed = _pack(times)[3:]
    if len(packed) == len(times) * _WHOLE_SECONDS.itemsize:
        stamps = np.frombuffer(packed, _WHOLE_SECONDS)
        if (stamps["f0"] == _WHOLE_SECONDS_MARK).all():
            return stamps["f1"].astype(float)
    elif len(packed) == len(times) * _WITH_FRACTION.itemsize:
        stamps = np.frombuffer(packed, _WITH_FRACTION)
        if (stamps["f0"] == _WITH_FRACTION_MARK).all():
            bits = stamps["f1"]
            seconds: NDArray[np.float64] = ((bits & (2**34 - 1)) * 10**6 + (bits >> 34) // 1000) / 1e6
            return seconds
    return None


class Names(Column):
    """Names as numbers from 0, in the smallest type that holds them. Spellings of one name share a number."""

    def __init__(self) -> None:
        super().__init__("b")
        self.plain: list[str] = []
        self.numbers: dict[str, int] = {}

    def add_names(self, names: list[str]) -> None:
        if len(names) < 2:
            self.add([self._learn(name) for name in names])
            return
        # One call looks them all up in C, several times quicker than a loop once names are many.
        look_up = itemgetter(*names)
        try:
            self.add_small(look_up(self.numbers))
        except KeyError:
            for name in [name for name in names if name not in self.numbers]:
                self._learn(name)
            self.add_small(look_up(self.numbers))

    def _learn(self, name: str) -> int:
        plain = plain_name(name)
        if plain not in self.numbers:
            self.numbers[plain] = len(self.plain)
            self.plain.append(plain)
            if (code := smallest_type(len(self.plain))) != self._code:
                self._bytes, self._code = bytearray(self.array().astype(code).data), code
        return self.numbers.setdefault(name, self.numbers[plain])


def smallest_type(count: int) -> str:
    return "b" if count < 2**7 else "h" if count < 2**15 else "i"
