"""The address of a view. It holds all of the view's state, so a reload or a link restores it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeVar, get_args, get_origin
from urllib.parse import parse_qs, urlencode, urlsplit

from analysis.parameters import Parameters

CARRIED = {"dataset", "only", "without", "metric", "adjust_for", "annotation_nodes", "sets"}

Settings = TypeVar("Settings", bound=Parameters)


@dataclass(frozen=True)
class Address:
    path: str
    query: dict[str, list[str]]

    @classmethod
    def parse(cls, text: str) -> Self:
        parts = urlsplit(text)
        return cls(parts.path, parse_qs(parts.query, keep_blank_values=True))

    def __str__(self) -> str:
        return f"{self.path}?{urlencode(self.query, doseq=True)}".removesuffix("?")

    @property
    def href(self) -> str:
        """Relative, so that it holds under any path prefix."""
        return f".{self}"

    def elsewhere(self, path: str, **query: str | Sequence[str]) -> Self:
        """Another page, with the same dataset, samples and measure, and these names besides."""
        carried = {name: values for name, values in self.query.items() if name in CARRIED}
        given = {
            name: [value] if isinstance(value, str) else [*value] for name, value in query.items()
        }
        return type(self)(path, carried | given)

    def get(self, name: str) -> str:
        return self.query.get(name, [""])[-1]

    def read(self, settings: type[Settings]) -> Settings:
        """A tuple is a repeated name, and an empty one is the name with no value."""
        given: dict[str, Any] = {}
        for name in settings.model_fields.keys() & self.query.keys():
            hint = settings.model_fields[name].annotation
            if tuple in map(get_origin, (hint, *get_args(hint))):
                given[name] = [value for value in self.query[name] if value]
            else:
                given[name] = self.get(name) or None
        return settings.from_user(given)

    def with_settings(self, settings: Parameters) -> Self:
        """Defaults are left out, to keep addresses short."""
        fields = type(settings).model_fields
        others = {name: values for name, values in self.query.items() if name not in fields}
        changed = settings.model_dump(exclude_defaults=True)
        given = {
            name: list(value) if isinstance(value, tuple) else [str(value)]
            for name, value in changed.items()
        }
        return type(self)(self.path, others | given)
