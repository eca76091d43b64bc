"""The games of one engine."""

import contextlib
import json
import operator
import os
import sys
import threading
import weakref
from collections.abc import Mapping
from typing import cast

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from .connection import Connection, Request
from .layout import Answer, Info, Layout
from .program import EngineError

Start = dict[str, int | list[int] | list[bool]]  # A reset request.

PROTOCOL = 2


class Client:
    """What the single and the vector environment share.

    A copy gets an engine of its own, and so does a forked process once it uses its games.
    """

    def __init__(
        self, options: Mapping[str, object], state: bytes | None = None, lost: Start | None = None
    ) -> None:
        self.lock = threading.RLock()  # Threads take turns.
        self._options = dict(options)
        self._seed: int | None = None
        self._latest: Answer | None = None
        self._kept: tuple[Answer, bytes] | None = None  # An answer, and the state behind it.
        self._connect()
        self._lost = lost  # Where an engine that has gone would have gone on.
        if state is not None:
            self.restore(state)
        _clients.add(self)

    def __reduce__(self) -> tuple[type["Client"], tuple[object, ...]]:
        with self.lock:
            if self._connection.is_inherited and self._kept is not None:
                return Client, (self._options, self._kept[1])
            if self._latest is not None and self._connection.is_open:
                return Client, (self._options, self.save())
            return Client, (self._options, None, self._next_games())

    @property
    def latest(self) -> Answer:
        if self._latest is None:
            raise ResetNeeded("no game has started; call reset() first")
        return self._latest

    def reset(self, seed: int | None, options: Info | None, random: np.random.Generator) -> Answer:
        options = options or {}
        allowed = ["game", "reset_mask"] if "num_envs" in self._options else ["game"]
        if unknown := [name for name in options if name not in allowed]:
            raise ValueError(f"reset has no option {unknown[0]!r}; allowed: {', '.join(allowed)}")
        given = {"seed": seed, "game": options.get("game")}
        start: Start = {
            name: operator.index(value) for name, value in given.items() if value is not None
        }
        if options.get("reset_mask") is not None:
            start["mask"] = _checked_mask(options["reset_mask"])
        with self.lock:
            try:
                return self._start(start, random)
            except EngineError:
                if not np.all(start.get("mask", True)):
                    raise  # The games that should go on are lost too.
                self._replace_engine()
                return self._start(start, random)

    def step(self, actions: bytes) -> Answer:
        return self._show(Request.STEP, actions)

    def action_masks(self) -> NDArray[np.bool_]:
        every_action = (*np.shape(self.latest["rewards"]), self.actions)
        mask = self.latest.get("mask")
        return np.ones(every_action, np.bool_) if mask is None else mask.astype(np.bool_)

    def save(self) -> bytes:
        return bytes(self._ask(Request.SAVE))

    def restore(self, state: bytes) -> Answer:
        with self.lock:
            try:
                answer = self._show(Request.RESTORE, state)
            except EngineError:
                self._replace_engine()
                answer = self._show(Request.RESTORE, state)
            self._seed = json.loads(state)["seed"]
            return answer

    def render(self, mode: str, game: int) -> str | NDArray[np.uint8]:
        if mode == "ansi":
            return cast(str, json.loads(self._ask(Request.TEXT, b"%d" % game)))
        head, pixels = self._ask(Request.PICTURE, b"%d" % game).split(b"\n", 1)
        picture = json.loads(head)
        colors = [list(bytes.fromhex(color[1:])) for color in picture["colors"]]
        indexes = np.frombuffer(pixels, np.uint8).reshape(picture["height"], picture["width"])
        return np.array(colors, np.uint8).take(indexes, axis=0)

    def close(self) -> None:
        self._connection.close()

    def _connect(self) -> None:
        self._connection = Connection(self._options)
        greeting = json.loads(self._connection.greeting)
        if greeting["protocol"] != PROTOCOL:
            raise EngineError(
                f"the engine speaks protocol {greeting['protocol']} and this package {PROTOCOL}; "
                "install both from the same release"
            )
        self.actions: int = greeting["actions"]
        self.layout = Layout(greeting, "num_envs" in self._options)

    def _start(self, start: Start, random: np.random.Generator) -> Answer:
        if self._latest is None and "seed" not in start:
            start = (self._lost or {"seed": int(random.integers(2**32))}) | start
        answer = self._show(Request.RESET, json.dumps(start).encode())
        self._seed = cast(int | None, start.get("seed", self._seed))
        return answer

    def _replace_engine(self) -> None:
        """Starts an engine for one that has gone, and keeps its place in the seed's games."""
        self._connection.close()
        self._lost, self._latest = self._next_games(), None
        self._connect()

    def _next_games(self) -> Start | None:
        """What a plain `reset` starts: in each place, the game whose index is `size` higher."""
        if self._latest is None or self._seed is None:
            return self._lost
        games = np.atleast_1d(self.layout.shown(self._latest)[1]["game"])
        count = len(games) // (2 if self._options.get("opponent") == "self" else 1)
        return {"seed": self._seed, "game": [int(game) + count for game in games]}

    def _show(self, kind: Request, payload: bytes) -> Answer:
        """The caller holds the lock."""
        self._ask(kind, payload)
        self._latest = self.layout.read(bytearray(self._connection.arrays))
        return self._latest

    def _ask(self, kind: Request, payload: bytes = b"") -> bytearray:
        with self.lock:
            if self._connection.is_inherited and self._kept is not None:
                self._connect()
                self._connection.ask(Request.RESTORE, self._kept[1])
            return self._connection.ask(kind, payload)

    def _keep_games(self) -> None:
        """A forked process cannot ask our engine for its games, so they are saved beforehand."""
        with self.lock, contextlib.suppress(ValueError, EngineError):
            if self._kept is not None and self._kept[0] is not self._latest:
                self._kept = None
            if self._kept is None and self._latest is not None:
                self._kept = self._latest, self.save()


def _checked_mask(mask: object) -> list[bool]:
    array = np.asarray(mask)
    if array.dtype != np.bool_ or array.ndim != 1:
        raise ValueError(f"reset_mask must be an array with a boolean for each game, not {mask!r}")
    return cast(list[bool], array.tolist())


def _before_fork() -> None:
    for client in list(_clients):
        client._keep_games()


def _after_fork_in_child() -> None:
    for client in _clients:
        client.lock = threading.RLock()


_clients: "weakref.WeakSet[Client]" = weakref.WeakSet()
if sys.platform != "win32":
    os.register_at_fork(before=_before_fork, after_in_child=_after_fork_in_child)
