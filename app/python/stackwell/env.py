"""Gymnasium's interface to one game."""

import struct
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from .client import Client
from .layout import Info, Observation
from .options import RENDER_MODES, checked_render_mode, engine_options

ACTION = struct.Struct("=d")


def metadata_for(kind: str) -> Info:
    frames_a_second = 60 if kind == "Buttons" else 10
    return {"render_modes": RENDER_MODES, "render_fps": frames_a_second}


class StackwellEnv(gymnasium.Env[Observation, SupportsIndex]):
    """One game after another. `kind` is the middle of its name, as in `Stackwell/Duel-v0`."""

    metadata = metadata_for("Placements")

    def __init__(
        self, render_mode: str | None = None, kind: str = "Placements", **options: object
    ) -> None:
        self.metadata = metadata_for(kind)
        self.render_mode = checked_render_mode(render_mode)
        self._client = Client(engine_options(kind, options))
        self.observation_space = self._client.layout.observation_space()
        self.action_space = gymnasium.spaces.Discrete(self._client.actions)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Starts a seed's game `options["game"]` (default 0), or given neither, the next game."""
        super().reset(seed=seed)
        answer = self._client.reset(seed, options, self.np_random)
        return self._client.layout.shown(answer)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        try:
            packed = ACTION.pack(action)
        except struct.error:
            raise ValueError(f"action {action!r} is not a whole number") from None
        with self._client.lock:
            before = self._client.latest
            if before["terminated"] or before["truncated"]:
                raise ResetNeeded("the episode has ended; call reset() first")
            after = self._client.step(packed)
        observation, info = self._client.layout.shown(after)
        ends = bool(after["terminated"]), bool(after["truncated"])
        return observation, after["rewards"], *ends, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now."""
        return self._client.action_masks()

    def save(self) -> bytes:
        """The state of the game, with the pieces to come, for `restore`."""
        return self._client.save()

    def restore(self, state: bytes) -> tuple[Observation, Info]:
        """Goes on from what `save` gave, here or in an environment with the same options."""
        return self._client.layout.shown(self._client.restore(state))

    def render(self) -> Any:
        return None if self.render_mode is None else self._client.render(self.render_mode, 0)

    def close(self) -> None:
        self._client.close()
