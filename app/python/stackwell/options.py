"""The options of each environment, and their form on the engine's command line."""

import difflib
from collections.abc import Mapping, Sequence

import numpy as np

RENDER_MODES = ["ansi", "rgb_array"]

_RULES = ["rules", "level", "randomizer", "previews", "wall_kick", "board"]
_ALONE = ["mode", "max_lines"]
_PLACEMENTS = ["hz", "placements", "details"]
_SHOWN = ["observation", "reward", "illegal", "max_episode_steps", "render_mode"]
_VECTOR = ["num_envs", "autoreset_mode"]  # A vector takes these out itself.

OPTIONS = {
    "Placements": [*_RULES, "height", "width", "pieces", *_ALONE, *_PLACEMENTS, *_SHOWN],
    "Buttons": [*_RULES, *_ALONE, *_SHOWN],
    "Duel": ["opponent", "effort", "seat", *_RULES, *_PLACEMENTS, *_SHOWN],
}


def engine_options(
    kind: str, options: Mapping[str, object], is_vector: bool = False
) -> dict[str, object]:
    """A user's options as `stackwell env` takes them. The engine checks their values."""
    allowed = OPTIONS[kind] + (_VECTOR if is_vector else [])
    for name in options:
        if name in _VECTOR:
            raise ValueError(f"{name} is for gymnasium.make_vec")
        # The engine says where an option of another environment applies.
        if any(name in names for names in OPTIONS.values()):
            continue
        guesses = difflib.get_close_matches(name, allowed, 1, 0.75)
        advice = f"did you mean {guesses[0]!r}? Allowed" if guesses else "allowed"
        raise ValueError(f"unknown option {name!r}; {advice}: {', '.join(allowed)}")
    given = {name: value for name, value in options.items() if value is not None}
    for name in ("details", "wall_kick"):
        if name in given:
            if given[name] not in (True, False):
                raise ValueError(f"{name} must be True or False, not {given[name]!r}")
            given[name] = bool(given[name])  # It may be a NumPy boolean, or a 0 or 1.
    if "max_episode_steps" in given:
        given["max_steps"] = given.pop("max_episode_steps")
    if "board" in given:
        given["board"] = _board_text(given["board"])
    if isinstance(pieces := given.get("pieces"), list | tuple | set | frozenset):
        given["pieces"] = "".join(map(str, pieces))
    if kind == "Duel":
        given.setdefault("opponent", "dt10")
    elif "opponent" in given:
        raise ValueError("opponent is for Stackwell/Duel-v0")
    return given | {"actions": "buttons" if kind == "Buttons" else "placements"}


def flags_of(options: Mapping[str, object]) -> list[str]:
    flags = []
    for name, value in options.items():
        if isinstance(value, float) and value.is_integer():  # As in max_lines=1e6.
            value = int(value)
        if value is not None and value is not False:
            flags.append("--" + name.replace("_", "-") + ("" if value is True else f"={value}"))
    return flags


def checked_render_mode(mode: str | None) -> str | None:
    if mode is None or mode in RENDER_MODES:
        return mode
    raise ValueError(f"render_mode {mode!r} is unknown; allowed: {', '.join(RENDER_MODES)}")


def _board_text(board: object) -> str:
    """Takes text, or rows that are each text or numbers, such as an observation's board."""
    if not isinstance(board, Sequence | np.ndarray) or isinstance(board, str):
        return str(board)
    rows = [
        row if isinstance(row, str) else "".join("#" if full else "." for full in np.ravel(row))
        for row in board
    ]
    return "/".join(rows) or "/"
