"""Gymnasium's interface to many games, all in one engine."""

from typing import Any, TypeAlias

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from .client import Client
from .env import metadata_for
from .layout import Answer, Info, Observation
from .options import checked_render_mode, engine_options

Array: TypeAlias = NDArray[Any]


class StackwellVectorEnv(VectorEnv[Observation, ArrayLike, Array]):
    """A game that has ended is followed by the one `num_envs` later, as `autoreset_mode` says."""

    autoreset_mode = AutoresetMode.NEXT_STEP

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        kind: str = "Placements",
        **options: object,
    ) -> None:
        self.autoreset_mode = _checked_autoreset_mode(autoreset_mode)
        self.metadata = {**metadata_for(kind), "autoreset_mode": self.autoreset_mode}
        self.render_mode = checked_render_mode(render_mode)
        given = engine_options(kind, options, is_vector=True)
        self._client = Client({"num_envs": num_envs, **given})
        self.num_envs = num_envs
        self.single_observation_space = self._client.layout.observation_space()
        self.single_action_space = Discrete(self._client.actions)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        # Gymnasium's wrappers look under `_name` for the games that have an entry: here, all.
        every_game = np.broadcast_to(True, num_envs)
        self._entries = {"_" + name: every_game for name in self._client.layout.info_names}

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Starts a seed's games from `options["game"]` (default 0), or given neither, the next.

        With `options["reset_mask"]`, only the games that it marks start anew.
        """
        super().reset(seed=seed)
        return self._shown(self._client.reset(seed, options, self.np_random))

    def step(self, actions: ArrayLike) -> tuple[Observation, Array, Array, Array, Info]:
        with self._client.lock:
            if self.autoreset_mode is AutoresetMode.DISABLED:
                self._refuse_ended_games()
            after = self._client.step(np.asarray(actions, np.float64).tobytes())
            observations, infos = self._shown(after)
            ends = after["terminated"].astype(np.bool_), after["truncated"].astype(np.bool_)
            if (
                self.autoreset_mode is AutoresetMode.SAME_STEP
                and (ended := ends[0] | ends[1]).any()
            ):
                final = _final_infos(observations, infos, ended)
                observations, infos = self.reset(options={"reset_mask": ended})
                infos |= final
        return observations, after["rewards"].copy(), *ends, infos

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, in a row for each game."""
        return self._client.action_masks()

    def save(self) -> bytes:
        """The state of all games, with the pieces to come, for `restore`."""
        return self._client.save()

    def restore(self, state: bytes) -> tuple[Observation, Info]:
        """Goes on from what `save` gave, here or in an environment with the same options."""
        return self._shown(self._client.restore(state))

    def render(self) -> tuple[Any, ...] | None:
        if self.render_mode is None:
            return None
        return tuple(self._client.render(self.render_mode, game) for game in range(self.num_envs))

    def close_extras(self, **kwargs: object) -> None:
        if hasattr(self, "_client"):  # Gymnasium also closes one that could not be made.
            self._client.close()

    def _refuse_ended_games(self) -> None:
        latest = self._client.latest
        if (ended := latest["terminated"] | latest["truncated"]).any():
            raise ResetNeeded(
                f"the episode of environment {ended.argmax()} has ended; "
                'call reset(options={"reset_mask": terminated | truncated}) first'
            )

    def _shown(self, answer: Answer) -> tuple[Observation, Info]:
        observations, infos = self._client.layout.shown(answer)
        return observations, infos | self._entries


def _checked_autoreset_mode(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        allowed = ", ".join(each.value for each in AutoresetMode)
        raise ValueError(f"autoreset_mode {mode!r} is unknown; allowed: {allowed}") from None


def _final_infos(observations: Observation, infos: Info, ended: NDArray[np.bool_]) -> Info:
    """What the games that have ended showed last, in the form of Gymnasium's own vectors."""
    final = np.full(len(ended), None, object)
    for game in ended.nonzero()[0]:
        if isinstance(observations, dict):
            final[game] = {name: part[game].copy() for name, part in observations.items()}
        else:
            final[game] = observations[game].copy()
    last = {name: ended if name[0] == "_" else value for name, value in infos.items()}
    return {"final_obs": final, "_final_obs": ended, "final_info": last, "_final_info": ended}
