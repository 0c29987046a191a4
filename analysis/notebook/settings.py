"""Keyword arguments as an analysis's settings."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Any, get_args, get_origin

from ..errors import InputError
from ..parameters import Parameters


def checked(
    settings: Mapping[str, Any], *kinds: type[Parameters], without: Collection[str] = ()
) -> dict[str, Any]:
    """For the `from_user` of each of `kinds`. Where a setting is a list, one name will do."""
    hints = {
        name: field.annotation
        for kind in kinds
        for name, field in kind.model_fields.items()
        if name not in without
    }
    given = {}
    for name, value in settings.items():
        # A mistyped name must not quietly leave the default in force.
        if name not in hints:
            offered = get_close_matches(name, hints, 1) or sorted(hints)
            raise InputError(f"There is no setting “{name}”. Try: {', '.join(offered)}.")
        is_list = tuple in map(get_origin, (hints[name], *get_args(hints[name])))
        given[name] = [value] if is_list and isinstance(value, str) else value
    return given
