"""Command-line flags, derived from a parameters class."""

import argparse
from collections.abc import Iterable
from typing import Literal, get_args, get_origin

from analysis.parameters import Parameters


def add_flags(
    parser: argparse.ArgumentParser, parameters: type[Parameters], names: Iterable[str] = ()
) -> None:
    """One flag per field, or per named field. Values stay text until `from_user` checks them."""
    for name in names or parameters.model_fields:
        field = parameters.model_fields[name]
        flag = "--" + name.replace("_", "-")
        default = "" if field.default in (None, "", ()) else f" Default: {field.default}."
        explanation = f"{field.description}{default}".replace("%", "%%")
        if field.annotation is bool:
            parser.add_argument(flag, action=argparse.BooleanOptionalAction, help=explanation)
        elif get_origin(field.annotation) is tuple:
            entry = get_args(field.annotation)[0]
            choices = get_args(entry) if get_origin(entry) is Literal else None
            parser.add_argument(
                flag,
                action="append",
                choices=choices,
                metavar=None if choices else "TEXT",
                help=f"{explanation} Repeatable.",
            )
        elif get_origin(field.annotation) is Literal:
            parser.add_argument(flag, choices=get_args(field.annotation), help=explanation)
        else:
            numeric = {field.annotation, *get_args(field.annotation)} & {int, float}
            parser.add_argument(flag, metavar="N" if numeric else "TEXT", help=explanation)
