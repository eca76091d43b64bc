"""Turns the engine's answers into NumPy arrays, and those into observations and infos."""

import re
import warnings
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces

from .names import PIECES

LARGEST_FEATURE = 10_000
LEFT_OUT = 'a turn has more placements than there are actions; info["left_out"] counts the rest'

Answer: TypeAlias = dict[str, Any]
"""The engine's arrays by name. For a single game, an array of one number is that number."""
Observation: TypeAlias = Any
"""An array, or for the observation `board` a dictionary of two."""
Info: TypeAlias = dict[str, Any]


class Layout:
    """The arrays of an answer, as the engine has described them."""

    def __init__(self, layout: dict[str, Any], is_vector: bool) -> None:
        self._observation: str = layout["observation"]
        self._figure_names: list[str] = [_snake_case(name) for name in layout["info"]]
        self._is_vector = is_vector
        fields = layout["fields"]
        self._names = list(fields)
        self._info_arrays = [
            (name, _snake_case(name))
            for name in fields
            if name.startswith(("queue", "action", "opponent"))
        ]
        self.info_names = [*self._figure_names, *(name for _, name in self._info_arrays)]
        self.info_names += ["action_mask"] if "mask" in fields else []
        shapes = {name: list(field["shape"]) for name, field in fields.items()}
        if not is_vector:
            for shape in shapes.values():
                shape.remove(1)  # The axis of the games.
        self.record = np.dtype([(n, fields[n]["type"], tuple(s)) for n, s in shapes.items()])

    def read(self, data: bytearray) -> Answer:
        """The arrays are views of `data`, and keep all of it alive: copy the small ones."""
        return dict(zip(self._names, np.ndarray((), self.record, data).item(), strict=True))

    def observation_space(self) -> spaces.Space[Observation]:
        """That of one game."""
        shape = self.record[self._observation].shape[self._is_vector :]
        if self._observation == "features":
            return spaces.Box(0, LARGEST_FEATURE, shape, np.float32)
        if self._observation == "afterstates":
            return spaces.Box(0, 1, shape, np.uint8)
        queue = spaces.MultiDiscrete([len(PIECES)] * self.record["queue"].shape[-1], np.uint8)
        return spaces.Dict(board=spaces.Box(0, 2, shape, np.uint8), queue=queue)

    def shown(self, answer: Answer) -> tuple[Observation, Info]:
        figures = answer["figures"].astype(np.int64)
        values = figures if self._is_vector else figures.tolist()
        info = dict(zip(self._figure_names, values, strict=True))
        for field, name in self._info_arrays:
            info[name] = answer[field].copy()
        if "left_out" in info and np.count_nonzero(info["left_out"]):
            warnings.warn(LEFT_OUT, stacklevel=1)
        if "mask" in answer:
            info["action_mask"] = answer["mask"].astype(np.int8)
        if self._observation == "board":
            return {"board": answer["board"], "queue": answer["queue"]}, info
        return answer[self._observation], info


def _snake_case(name: str) -> str:
    return re.sub("[A-Z]", r"_\g<0>", name).lower()
