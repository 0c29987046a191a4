"""How a long computation says how far it has come."""

from collections.abc import Callable

# Called with the stage, in words for users, and the share of that stage done, from 0 to 1.
Progress = Callable[[str, float], None]


def unreported(stage: str, done: float) -> None:
    """The default: nobody is watching."""
