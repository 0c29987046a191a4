"""A simulated study, in the form of the files that a user would bring."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd


@dataclass(frozen=True, eq=False)
class SimulatedStudy:
    title: str
    tables: dict[str, pd.DataFrame]
    """By role: "expression", and any of "drugs" and "annotations"."""

    def write(self, folder: Path) -> dict[str, Path]:
        """Save each table as CSV, and return the paths by role."""
        paths = {role: folder / f"simulated_{role}.csv" for role in self.tables}
        for role, table in self.tables.items():
            table.to_csv(paths[role], index=False)
        return paths
