"""A command's files, choices and view as a bundle that the dashboard opens."""

import argparse
import tempfile
from pathlib import Path

from analysis.comparison.parameters import CompareParameters, CompareSettings
from analysis.contexts.edits import ClusterEdits
from analysis.relevance.explore.names import feature_named
from analysis.relevance.parameters import RelevanceParameters
from analysis.relevance.view import EdgeFilter
from analysis.reports.report import Provenance
from analysis.tables.lookup import feature_key
from workspace.bundles import SUFFIX, write_bundle
from workspace.cluster_edits import UNEDITED, EditHistory
from workspace.datasets import DatasetStore
from workspace.gene_sets import HUMAN_GO, GeneSetFiles
from workspace.views import SavedView, ViewStore

PAGES = {"rank": "explore", "among": "explore"}
# A flag and the page's name for it in an address are the same.
VIEW_NAMES = {"genes"}.union(
    *(
        each.model_fields
        for each in (RelevanceParameters, EdgeFilter, CompareParameters, CompareSettings)
    )
)


def write_command_bundle(arguments: argparse.Namespace, provenance: Provenance) -> str:
    given = {name: value for name, value in vars(arguments).items() if value not in (None, [])}
    query = {
        name: [*map(str, value)] if isinstance(value, list) else [str(value)]
        for name, value in given.items()
        if name in VIEW_NAMES
    }
    with tempfile.TemporaryDirectory(dir=arguments.out, ignore_cleanup_errors=True) as scratch:
        datasets = DatasetStore(Path(scratch))
        dataset_id = datasets.create().id
        for file in provenance.files:
            with Path(file.path).open("rb") as content:
                choices = file.choices.model_copy(update={"role": file.report.read_as.role})
                datasets.add_file(dataset_id, file.path, content, choices)
        datasets.read_again(dataset_id)
        folder, dataset = datasets.folder(dataset_id), datasets.load(dataset_id)
        for name in {"feature", "focus"} & given.keys():
            query[name] = [feature_key(dataset, feature_named(dataset, given[name]))]
        own = [
            GeneSetFiles(folder).add(path, Path(path).read_bytes())
            for path in provenance.gene_set_files
        ]
        query["sets"] = [HUMAN_GO] * provenance.with_go + own
        if provenance.edits_file:
            edits = ClusterEdits.model_validate_json(Path(provenance.edits_file).read_bytes())
            query["edits"] = [EditHistory(folder).add(edits, UNEDITED)]
        page, title = (
            PAGES.get(arguments.command, arguments.command),
            f"oncoweave {arguments.command}",
        )
        ViewStore(folder).save(SavedView(title=title, page=page, query=query))
        with (arguments.out / f"bundle{SUFFIX}").open("wb") as target:
            write_bundle(datasets, dataset_id, target)
    return f"bundle{SUFFIX}"
