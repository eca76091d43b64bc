"""Gymnasium environments for Tetris. Importing this package registers them."""

import gymnasium

from .agent import serve
from .env import StackwellEnv
from .layout import Info, Observation
from .names import FEATURE_NAMES, PIECES, Button
from .program import EngineError
from .vector import StackwellVectorEnv

__all__ = [
    "FEATURE_NAMES",
    "PIECES",
    "Button",
    "EngineError",
    "Info",
    "Observation",
    "StackwellEnv",
    "StackwellVectorEnv",
    "serve",
]

for _kind in ("Placements", "Buttons", "Duel"):
    gymnasium.register(
        f"Stackwell/{_kind}-v0",
        entry_point="stackwell:StackwellEnv",
        vector_entry_point="stackwell:StackwellVectorEnv",
        kwargs={"kind": _kind},
    )
