"""A dataset with its choices and views as one zip, for another installation to open.

It holds the files as they were uploaded, and JSON. Results are not in it: they are computed again.
"""

import re
import shutil
import tempfile
import zipfile
import zlib
from typing import IO

from pydantic import BaseModel, ValidationError

from analysis.errors import InputError
from analysis.tables.limits import check_bytes
from analysis.version import __version__
from workspace.cluster_edits import StoredEdits
from workspace.datasets import DatasetRecord, DatasetStore, StoredFile
from workspace.gene_sets import StoredGeneSets
from workspace.uploads import save_upload
from workspace.views import VIEW_ID, SavedView

SUFFIX = ".oncoweave"
FORMAT = 1
MANIFEST = "bundle.json"
MOST_MEMBERS, LARGEST_RECORD, LARGEST_UNPACKED = 20_000, 20 * 10**6, 8 * 10**9
# All that is taken from a bundle besides its uploads, and what each must be. No other name is
# ever used as a path.
COMPANIONS: dict[str, type[BaseModel] | None] = {
    rf"views/{VIEW_ID}\.json": SavedView,
    rf"views/{VIEW_ID}\.png": None,
    r"cluster-edits/[0-9a-f]{16}\.json": StoredEdits,
    r"cluster-edits/current": None,
    r"gene-sets/[0-9a-f]{12}\.json": StoredGeneSets,
    r"gene-sets/[0-9a-f]{12}\.gmt": None,
}


class Manifest(BaseModel, frozen=True):
    format: int = FORMAT
    oncoweave: str = __version__
    name: str
    simulated: bool
    files: tuple[StoredFile, ...]
    fingerprint: str


def write_bundle(datasets: DatasetStore, dataset_id: str, target: IO[bytes]) -> None:
    record, folder = datasets.record(dataset_id), datasets.folder(dataset_id)
    names = [f"uploads/{file.key}" for file in record.files]
    stored = (path.relative_to(folder).as_posix() for path in sorted(folder.glob("*/*")))
    names += [name for name in stored if any(re.fullmatch(each, name) for each in COMPANIONS)]
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bundle:
        bundle.writestr(
            MANIFEST, Manifest.model_validate(record.model_dump()).model_dump_json(indent=1)
        )
        for name in names:
            bundle.write(folder / name, name)


def open_bundle(datasets: DatasetStore, content: IO[bytes]) -> DatasetRecord:
    """Always as a new dataset. A bundle that fails leaves nothing behind."""
    record = datasets.create()
    try:
        # A zip is read from its end, which a stream cannot offer.
        with tempfile.TemporaryFile(dir=datasets.folder(record.id)) as copy:
            shutil.copyfileobj(content, copy)
            with zipfile.ZipFile(copy) as bundle:
                return _unpack(bundle, datasets, record.id)
    except BaseException as error:
        datasets.delete(record.id)
        damage = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValidationError, RuntimeError)
        if isinstance(error, damage):
            raise InputError("This is not an OncoWeave bundle, or it is damaged.") from None
        raise


def _unpack(bundle: zipfile.ZipFile, datasets: DatasetStore, dataset_id: str) -> DatasetRecord:
    members = bundle.infolist()
    if len(members) > MOST_MEMBERS or sum(each.file_size for each in members) > LARGEST_UNPACKED:
        raise InputError(
            f"A bundle can hold {MOST_MEMBERS:,} files and {LARGEST_UNPACKED / 1e9:g} GB unpacked."
        )

    def read(name: str) -> bytes:
        with bundle.open(name) as member:
            return member.read(LARGEST_RECORD)

    manifest = Manifest.model_validate_json(read(MANIFEST))
    if manifest.format > FORMAT:
        raise InputError("This bundle was made by a later OncoWeave. Update to open it.")
    for file in manifest.files:
        check_bytes(bundle.getinfo(f"uploads/{file.key}").file_size)
        with bundle.open(f"uploads/{file.key}") as content:
            datasets.add_file(dataset_id, file.name, content, file.choices)
    for name in bundle.namelist():
        for pattern, model in COMPANIONS.items():
            if re.fullmatch(pattern, name):
                if model:
                    model.model_validate_json(read(name))
                path = datasets.folder(dataset_id) / name
                path.parent.mkdir(exist_ok=True)
                with bundle.open(name) as content:
                    save_upload(content, path)
    datasets.rename(dataset_id, manifest.name, simulated=manifest.simulated)
    datasets.read_again(dataset_id)
    record = datasets.record(dataset_id)
    if record.fingerprint != manifest.fingerprint:
        warning = f"{manifest.name} (read differently than by OncoWeave {manifest.oncoweave})"
        return datasets.rename(dataset_id, warning)
    return record
