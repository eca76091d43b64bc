"""The games of one engine."""

import json
import operator
from collections.abc import Mapping
from typing import cast

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from .connection import Connection, Request
from .layout import Answer, Info, Layout
from .program import EngineError

Start = dict[str, int | list[int]]  # A reset request.

SQUARE_PIXELS = 16
RENDER_MODES = ["ansi", "rgb_array"]


class Client:
    """What the single and the vector environment share. A copy gets an engine of its own."""

    def __init__(
        self, options: Mapping[str, object], state: bytes | None = None, lost: Start | None = None
    ) -> None:
        self._options = dict(options)
        self._seed: int | None = None
        self._latest: Answer | None = None
        self._connect()
        self._lost = lost  # Where an engine that has gone would have gone on.
        if state is not None:
            self.restore(state)

    def __reduce__(self) -> tuple[type["Client"], tuple[object, ...]]:
        if self._latest is not None and self._connection.is_open:
            return Client, (self._options, self.save())
        return Client, (self._options, None, self._next_games())

    @property
    def latest(self) -> Answer:
        if self._latest is None:
            raise ResetNeeded("no game has started; call reset() first")
        return self._latest

    def reset(self, seed: int | None, options: Info | None, random: np.random.Generator) -> Answer:
        if unknown := sorted(set(options or {}) - {"game"}):
            raise ValueError(f"reset has no option {unknown[0]!r}; allowed: 'game'")
        given = {"seed": seed, **(options or {})}
        start: Start = {
            name: operator.index(value) for name, value in given.items() if value is not None
        }
        try:
            return self._start(start, random)
        except EngineError:
            self._replace_engine()
            return self._start(start, random)

    def step(self, actions: bytes) -> Answer:
        return self._show(Request.STEP, actions)

    def action_masks(self) -> NDArray[np.bool_]:
        every_action = (*np.shape(self.latest["rewards"]), self.layout.actions)
        mask = self.latest.get("mask")
        return np.ones(every_action, np.bool_) if mask is None else mask.astype(np.bool_)

    def save(self) -> bytes:
        return bytes(self._connection.ask(Request.SAVE))

    def restore(self, state: bytes) -> Answer:
        try:
            answer = self._show(Request.RESTORE, state)
        except EngineError:
            self._replace_engine()
            answer = self._show(Request.RESTORE, state)
        self._seed = json.loads(state)["seed"]
        return answer

    def render(self, mode: str, game: int) -> str | NDArray[np.uint8]:
        kind = Request.TEXT if mode == "ansi" else Request.COLORS
        picture = json.loads(self._connection.ask(kind, b"%d" % game))
        if isinstance(picture, str):
            return picture
        squares = (np.array(picture)[:, :, None] >> np.array([16, 8, 0])).astype(np.uint8)
        pixels: NDArray[np.uint8] = squares.repeat(SQUARE_PIXELS, 0).repeat(SQUARE_PIXELS, 1)
        pixels[::SQUARE_PIXELS] //= 2
        pixels[:, ::SQUARE_PIXELS] //= 2
        return pixels

    def close(self) -> None:
        self._connection.close()

    def _connect(self) -> None:
        self._connection = Connection(self._options)
        self.layout = Layout(self._connection.greeting, "num_envs" in self._options)
        self._connection.expect_answers_of(self.layout.record.itemsize)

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
        return {"seed": self._seed, "game": [int(game) + len(games) for game in games]}

    def _show(self, kind: Request, payload: bytes) -> Answer:
        self._latest = self.layout.read(self._connection.ask(kind, payload))
        return self._latest


def checked_render_mode(mode: str | None) -> str | None:
    if mode is None or mode in RENDER_MODES:
        return mode
    raise ValueError(f"render_mode {mode!r} is unknown; allowed: {', '.join(RENDER_MODES)}")
