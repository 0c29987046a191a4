"""The command line that gives a result again."""

import shlex
from collections.abc import Iterable, Iterator, Mapping

from ...contexts.edits import NO_EDITS, ClusterEdits
from ...parameters import Parameters
from ..report import InputFile, Provenance

EDITS_FILE = "cluster_edits.json"
# Stated even at their defaults, since they are what a reader of the command looks for.
ALWAYS_STATED = "threshold", "p_value", "seed"


def command_line(
    analysis: str,
    provenance: Provenance,
    settings: Iterable[Parameters],
    more: Mapping[str, object],
    *,
    drugs: bool,
) -> str:
    """`more` holds further flags by name. `drugs` is whether the command takes drug tables."""
    expression, *others = (file for file in provenance.files if drugs or _role(file) != "drugs")
    words = ["oncoweave", analysis, _as_argument(expression.path)]
    for file in others:
        words += _flags(_role(file), _as_argument(file.path))
    for file in expression, *others:
        words += _choices(file, [expression, *others])
    chosen = {
        name: getattr(group, name)
        for group in settings
        for name, field in type(group).model_fields.items()
        if name in ALWAYS_STATED or getattr(group, name) != field.default
    }
    sets = {"gene_sets": provenance.gene_set_files, "no_go": not provenance.with_go or None}
    for name, value in (chosen | dict(more) | sets).items():
        words += _flags(name, value)
    return shlex.join([*words, "--export", "all", "--out", "results"])


def edit_files(edits: ClusterEdits, provenance: Provenance) -> tuple[str | None, dict[str, str]]:
    """The value of `--edits`, and the file itself unless the user has it."""
    if edits == NO_EDITS or provenance.edits_file:
        return provenance.edits_file or None, {}
    return EDITS_FILE, {EDITS_FILE: edits.model_dump_json() + "\n"}


def _role(file: InputFile) -> str:
    return file.report.role


def _choices(file: InputFile, files: list[InputFile]) -> Iterator[str]:
    alone = sum(_role(other) == _role(file) for other in files) == 1
    address = _role(file) if alone else file.path
    made = file.choices.model_dump(mode="json", exclude={"role"}, exclude_defaults=True)
    if made.pop("log", None) is not None:
        made["scale"] = file.report.read_as.scale
    made["pair"] = [f"{name}={sample}" for name, sample in file.choices.pair.items()]
    for name, values in made.items():
        for value in values if isinstance(values, list) else [values]:
            yield from _flags(name, f"{address}={value}")


def _flags(name: str, value: object) -> list[str]:
    flag = name.replace("_", "-")
    if value is None:
        return []
    if isinstance(value, bool):
        return [f"--{flag}" if value else f"--no-{flag}"]
    if isinstance(value, tuple):
        return [word for each in value for word in _flags(name, each)]
    # A value that starts with a dash would be taken for a flag.
    return [f"--{flag}={value}"] if str(value).startswith("-") else [f"--{flag}", str(value)]


def _as_argument(path: str) -> str:
    return f"./{path}" if path.startswith("-") else path
