"""The agent's terminal: what is on its screen, and which of that was drawn lately."""

import asyncio
import codecs
import contextlib
import os
import re
import termios

import pyte

from evaluations.lab.room.walls import hand_over

COLUMNS, ROWS = 120, 50
_BITE = 1 << 16

# Colours, titles, links and newer protocols. They change no text, and pyte would print parts of some.
_DECORATION = re.compile(
    r"\x1b(?:[\]P_^X][^\x07\x1b]*(?:\x07|\x1b\\)"
    r"|\[(?:[0-9;:]*m|[<=>][0-?]*[ -/]*[@-~]|[0-?]*[ -/]+[@-~]|\?[0-9;]*[^hl0-9;]))"
)
_OTHER_SCREEN = re.compile(r"\x1b\[\?(?:1049|1047|47)[hl]")
_UNFINISHED = re.compile(r"\x1b(?:\[[0-?]{0,99}[ -/]?|[\]P_^X][^\x07\x1b]{0,9999}\x1b?)?\Z")


class _Screen(pyte.Screen):
    """Keeps, in place of each character's colour, the moment at which it was drawn."""

    moment = 0
    answers = ""

    def draw(self, data: str) -> None:
        self.cursor.attrs = self.cursor.attrs._replace(fg=str(self.moment))
        super().draw(data)

    def write_process_input(self, data: str) -> None:
        self.answers += data

    def scroll_up(self, count: int = 1, *_: int) -> None:
        self._scroll(count, upward=True)

    def scroll_down(self, count: int = 1, *_: int) -> None:
        self._scroll(count, upward=False)

    def _scroll(self, count: int, upward: bool) -> None:
        row, (top, bottom) = self.cursor.y, self.margins or (0, self.lines - 1)
        self.cursor.y = bottom if upward else top
        for _ in range(min(count or 1, self.lines)):
            self.index() if upward else self.reverse_index()
        self.cursor.y = row


class _Stream(pyte.Stream):
    csi = pyte.Stream.csi | {"S": "scroll_up", "T": "scroll_down"}
    events = pyte.Stream.events | {"scroll_up", "scroll_down"}


class Terminal:
    def __init__(self) -> None:
        self._ours, self.theirs = os.openpty()
        termios.tcsetwinsize(self.theirs, (ROWS, COLUMNS))
        hand_over(self.theirs)
        os.set_blocking(self._ours, False)
        self._screen = _Screen(COLUMNS, ROWS)
        self._stream = _Stream(self._screen)
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._waiting, self._unfinished = bytearray(), ""
        self._moments: list[int] = []
        self.text = ""
        self.bytes_written = 0
        asyncio.get_running_loop().add_reader(self._ours, self._read)

    def close(self) -> None:
        asyncio.get_running_loop().remove_reader(self._ours)
        os.close(self._ours)
        os.close(self.theirs)

    def press(self, keys: str) -> None:
        with contextlib.suppress(BlockingIOError):
            os.write(self._ours, keys.encode())

    @property
    def foreground_group(self) -> int:
        return os.tcgetpgrp(self._ours)

    @property
    def behind(self) -> bool:
        return bool(self._waiting)

    def refresh(self) -> None:
        """Draws the next part of the output. A flood waits, so that it cannot stall the lab."""
        self._read()
        if not self._waiting:
            return
        output = self._unfinished + self._decode(bytes(self._waiting[:_BITE]))
        del self._waiting[:_BITE]
        cut = found.start() if (found := _UNFINISHED.search(output)) else len(output)
        output, self._unfinished = _DECORATION.sub("", output[:cut]), output[cut:]
        output = _OTHER_SCREEN.sub("\x1b[2J", output).replace("\x1b[s", "\x1b7").replace("\x1b[u", "\x1b8")
        # pyte raises on a sequence with more parameters than it expects, and recovers by itself.
        with contextlib.suppress(TypeError, IndexError):
            self._stream.feed(output)
        self.press(self._screen.answers)
        self._screen.answers = ""
        self._render()

    def mark(self) -> int:
        """Starts a new moment, for `shows`."""
        self.refresh()
        self._screen.moment += 1
        return self._screen.moment

    def shows(self, pattern: str | None, since: int = 0) -> re.Match[str] | None:
        """The last match with a character drawn since that moment. Older ones were already answered."""
        if not pattern:
            return None
        # Lines are kept without their last spaces, but a prompt's pattern may well end in one.
        forms = (f"{self.text} ", self.text)
        matches = [found for form in forms for found in re.finditer(pattern, form, re.MULTILINE)]
        fresh = [found for found in matches if max(self._moments[slice(*found.span())], default=0) >= since]
        return fresh[-1] if fresh else None

    def _read(self) -> None:
        """A terminal gives a few thousand bytes at a time. This takes in more than `refresh` draws."""
        with contextlib.suppress(BlockingIOError):
            for _ in range(256):
                output = os.read(self._ours, _BITE)
                self._waiting += output
                self.bytes_written += len(output)

    def _render(self) -> None:
        characters: list[str] = []
        self._moments = []
        for row in range(ROWS):
            line = self._screen.buffer[row]
            width = max((at + 1 for at, cell in line.items() if cell.data != " "), default=0)
            for cell in (line[at] for at in range(min(width, COLUMNS))):
                characters.append(cell.data)
                self._moments += [0 if cell.data == " " else int(cell.fg)] * len(cell.data)
            characters.append("\n")
            self._moments.append(0)
        self.text = "".join(characters).rstrip("\n")
