"""Stored datasets."""

import re
import shutil
import uuid
from pathlib import Path

from pydantic import BaseModel

from analysis.errors import InputError
from analysis.examples.study import SimulatedStudy
from analysis.tables.dataset import Dataset
from analysis.tables.load import load_dataset
from workspace.datasets_arrays import fingerprint_of, open_dataset, save_dataset


class DatasetRecord(BaseModel, frozen=True):
    id: str
    name: str
    simulated: bool = True
    ready: bool = True
    has_drugs: bool
    fingerprint: str


class DatasetStore:
    def __init__(self, root: Path) -> None:
        self.root = root

    def records(self) -> list[DatasetRecord]:
        return [self.record(path.parent.name) for path in self.root.glob("*/dataset.json")]

    def folder(self, dataset_id: str) -> Path:
        if not re.fullmatch("[0-9a-f]{12}", dataset_id) or not (self.root / dataset_id).is_dir():
            raise InputError("There is no such dataset. It may have been deleted.")
        return self.root / dataset_id

    def record(self, dataset_id: str) -> DatasetRecord:
        path = self.folder(dataset_id) / "dataset.json"
        return DatasetRecord.model_validate_json(path.read_bytes())

    def load(self, dataset_id: str) -> Dataset:
        return open_dataset(self.folder(dataset_id) / "values")

    def delete(self, dataset_id: str) -> None:
        shutil.rmtree(self.folder(dataset_id))

    def add_example(self, study: SimulatedStudy) -> DatasetRecord:
        for record in self.records():
            if record.name == study.title:
                return record
        folder = self.root / uuid.uuid4().hex[:12]
        folder.mkdir(parents=True)
        paths = study.write(folder)
        others = [[paths[role]] if role in paths else [] for role in ("drugs", "annotations")]
        dataset = load_dataset(paths["expression"], *others)
        save_dataset(dataset, folder / "values")
        record = DatasetRecord(
            id=folder.name,
            name=study.title,
            has_drugs=bool(dataset.drugs),
            fingerprint=fingerprint_of(dataset),
        )
        (folder / "dataset.json").write_text(record.model_dump_json())
        return record
