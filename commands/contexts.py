"""Mine cellular contexts (Sen 2009), cluster them, and test each cluster's samples and genes."""

import argparse
from pathlib import Path

from pydantic import ValidationError

from analysis.contexts.edits import NO_EDITS, ClusterEdits
from analysis.contexts.mining import mine_contexts
from analysis.contexts.parameters import ContextParameters, ViewSettings
from analysis.contexts.view import ContextView, chosen_annotation, view_contexts
from analysis.enrichment.background import map_background
from analysis.enrichment.gene_sets import enrich
from analysis.enrichment.groups import context_groups
from analysis.errors import InputError
from analysis.reports.context_scene import context_scene
from analysis.reports.methods.contexts import context_report, context_tables
from analysis.reports.methods.gene_sets import GeneSetResult
from analysis.reports.report import Provenance, Report
from commands.flags import add_flags
from commands.gene_sets import add_gene_set_arguments, chosen_gene_sets, report_gene_sets
from commands.inputs import add_input_arguments, described, load_inputs
from commands.output import add_output_arguments, progress_bar, write_exports, write_results


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser, drugs=False)
    add_output_arguments(parser)
    add_flags(parser, ViewSettings)
    add_edits_argument(parser)
    add_flags(parser, ContextParameters)
    add_gene_set_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    parameters = ContextParameters.from_user(vars(arguments))
    settings = ViewSettings.from_user(vars(arguments))
    edits = chosen_edits(arguments)
    library, set_settings = chosen_gene_sets(arguments)
    dataset, provenance = load_inputs(arguments)
    dataset = parameters.prepare(dataset)
    chosen_annotation(dataset, settings)  # a mistyped name fails before the mining, not after
    with progress_bar() as progress:
        result = mine_contexts(dataset, parameters, progress)
    view = view_contexts(dataset, result, settings, edits)
    background = map_background(dataset.expression, result.genes.kept, library)
    terms = enrich(context_groups(view), background, set_settings)

    used = parameters.model_dump() | settings.model_dump() | {"group_by": view.group_by}
    summary = {
        "analysis": "contexts",
        "parameters": used,
        "edits": edits.model_dump(),
        "counts": view.counts(),
        "explanation": view.explanation,
        "gene_sets": set_settings.model_dump() | terms.summary(),
        "inputs": described(provenance),
    }
    gene_sets = GeneSetResult(terms, set_settings)
    write_results(arguments, dataset, summary, context_tables(view, gene_sets))
    _report(view, arguments.out)
    report_gene_sets(terms)

    def report(known: Provenance) -> Report:
        scene, _ = context_scene(view, view.clusters["cluster"][view.clusters["leading"]].tolist())
        return context_report(view, known, scene, gene_sets)

    write_exports(arguments, provenance, report)


def add_edits_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--edits", type=Path, metavar="FILE", help="Merges, splits and names of clusters, as JSON."
    )


def chosen_edits(arguments: argparse.Namespace) -> ClusterEdits:
    path = arguments.edits
    if path is None:
        return NO_EDITS
    try:
        return ClusterEdits.model_validate_json(path.read_bytes())
    except ValidationError as error:
        problem = error.errors()[0]
        where = "".join(f"{part}: " for part in problem["loc"][:1])
        raise InputError(f"{path} holds no cluster edits ({where}{problem['msg']}).") from None


def _report(view: ContextView, folder: Path) -> None:
    counts = view.counts()
    print(
        f"{counts['contexts']:,} contexts and {counts['edges']:,} edges in "
        f"{counts['clusters']:,} clusters at p ≤ {view.settings.p_value:g}, written to {folder}"
    )
    leading = view.clusters[view.clusters["leading"]]
    for label, contexts, samples in leading[["label", "contexts", "samples"]].to_numpy():
        print(f"  {label} (contexts: {contexts:,}, samples: {samples:,})")
    if counts["genes_too_often_missing"]:
        print(
            f"Genes with too many missing values: {counts['genes_too_often_missing']:,}; "
            "genes_left_out.csv lists them."
        )
    if view.explanation:
        print(view.explanation)
