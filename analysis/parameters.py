"""The base of every analysis's settings."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from .errors import InputError


class Parameters(BaseModel):
    """Settings that need a new job when they change.

    Give each field a default, bounds, a `title` and a `description`: the form, the command-line
    flags and the job's key all derive from them.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @classmethod
    def from_user(cls, given: dict[str, Any]) -> Self:
        """Take this class's fields from a form, an address or flags; None means the default."""
        chosen = {name: given[name] for name in cls.model_fields if given.get(name) is not None}
        try:
            return cls.model_validate(chosen)
        except ValidationError as error:
            problems = [
                f"{cls.model_fields[str(problem['loc'][0])].title}: {problem['msg']}."
                if problem["loc"]
                else f"{problem['msg']}."
                for problem in error.errors()
            ]
            raise InputError(" ".join(problems)) from None
