"""The engine's process, and the messages that go to and from it."""

import contextlib
import io
import mmap
import os
import re
import struct
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Mapping
from enum import IntEnum
from typing import IO, cast

from .options import flags_of
from .program import HOW_TO_INSTALL, EngineError, command_for, environment

HEADER = struct.Struct("<II")  # A message's kind, and the length of what follows.
ANSWER, REFUSAL = 0, 1
BAD_INPUT = 2  # The exit code.
FLAG = re.compile(r"(?<![\w./\\-])--([a-z][a-z-]*)")  # But not in a name like my--rules.yaml.


class Request(IntEnum):
    RESET = 0
    STEP = 1
    SAVE = 2
    RESTORE = 3
    TEXT = 4
    PICTURE = 5


class Connection:
    """One `stackwell env` process. It ends when its input closes, so it cannot outlive us."""

    def __init__(self, options: Mapping[str, object]) -> None:
        # Clusters often set TMPDIR to /dev/shm, but Deno opens nothing under /dev.
        folder = "/tmp" if os.path.realpath(tempfile.gettempdir()).startswith("/dev/") else None
        # Both processes keep the file open, so its name is needed only until the engine greets.
        with tempfile.NamedTemporaryFile(prefix="stackwell-", dir=folder) as shared:
            flags = flags_of({**options, "share": shared.name})
            self._start(command_for(["env", *flags]), _v8_flags(options))
            self.greeting = self._exchange(b"")
            # The arrays of the latest answer. The next one overwrites them.
            self.arrays: mmap.mmap | bytes = mmap.mmap(shared.fileno(), 0, access=mmap.ACCESS_READ)

    def _start(self, command: list[str], v8_flags: str) -> None:
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 - it lives as long as the process
        try:
            # In a session of its own, so that Ctrl-C interrupts Python and leaves the games alone.
            self._process = subprocess.Popen(
                command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                env={**environment(), "NO_COLOR": "1", "DENO_V8_FLAGS": v8_flags},
                start_new_session=True,
            )
        except OSError as error:
            self._log.close()
            raise EngineError(f"cannot start {command[0]}: {error}. {HOW_TO_INSTALL}") from None
        self._input = cast(io.FileIO, self._process.stdin)
        self._output = io.BufferedReader(cast(io.FileIO, self._process.stdout))
        self._finalizer = weakref.finalize(self, _stop, self._process, self._log)
        self._why_closed = "the environment is closed"
        self.is_inherited = False  # Whether the engine is that of the process that forked this one.
        _connections.add(self)

    @property
    def is_open(self) -> bool:
        return self._finalizer.alive

    def ask(self, kind: Request, payload: bytes = b"") -> bytearray:
        """Sends a request and gives the answer. A refusal is a `ValueError`."""
        if not self.is_open:
            raise EngineError(f"{self._why_closed}; reset() starts a new engine")
        return self._exchange(HEADER.pack(kind, len(payload)) + payload)

    def close(self, why: str = "the environment is closed") -> None:
        self._why_closed, self.is_inherited, self.arrays = why, False, b""
        self._finalizer()

    def _exchange(self, message: bytes) -> bytearray:
        try:
            while message:
                message = message[self._input.write(message) :]
            kind, length = HEADER.unpack(self._read(HEADER.size))
            if kind == ANSWER:
                return self._read(length)
            if kind != REFUSAL:
                raise EngineError(f"the engine's answer makes no sense. {HOW_TO_INSTALL}")
            refusal = self._read(length).decode()
        except (EOFError, OSError):
            raise self._death() from None
        except BaseException:
            self.close("a call to the engine was interrupted, and its games are lost")
            raise
        raise ValueError(refusal)

    def _read(self, length: int) -> bytearray:
        data = bytearray(length)
        if self._output.readinto(data) < length:
            raise EOFError
        return data

    def _death(self) -> Exception:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(timeout=2)
        complaints = self._complaints()
        self.close("the engine has stopped")
        if self._process.returncode == BAD_INPUT and complaints:
            return ValueError(complaints[-1])
        cause = f"the engine stopped with exit code {self._process.returncode}"
        return EngineError("\n".join([cause, *complaints[-10:]]))

    def _complaints(self) -> list[str]:
        """Its standard error so far, with options spelt as Python spells them."""
        self._log.seek(0)
        text = self._log.read().decode(errors="replace")
        text = FLAG.sub(lambda flag: flag[1].replace("-", "_"), text.replace(", --help", ""))
        return [line.removeprefix("stackwell: ") for line in text.splitlines()]

    def _disown(self) -> None:
        """A forked process must neither talk to its parent's engine nor keep it alive."""
        if not self.is_open:
            return
        self.is_inherited = True
        self._why_closed = "the engine belongs to the process that this one was forked from"
        self._finalizer.detach()
        self._input.close()
        self._output.raw.close()


def _v8_flags(options: Mapping[str, object]) -> str:
    """Each garbage collection copies all the games, so the more there are, the rarer it must be."""
    games = options.get("num_envs")
    games_a_megabyte = 64 if options["actions"] == "buttons" else 8
    megabytes = min(max(games // games_a_megabyte, 16), 128) if isinstance(games, int) else 16
    flags = [
        f"--min-semi-space-size={megabytes}",
        f"--max-semi-space-size={megabytes}",
        "--no-allocation-site-pretenuring",
        "--single-threaded-gc",
    ]
    return ",".join(filter(None, [*flags, os.environ.get("DENO_V8_FLAGS")]))


def _stop(process: "subprocess.Popen[bytes]", log: IO[bytes]) -> None:
    with process, log:  # Leaving this closes the pipes and waits.
        process.kill()


def _disown_all() -> None:
    for connection in _connections:
        connection._disown()


_connections: "weakref.WeakSet[Connection]" = weakref.WeakSet()
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_disown_all)
