"""Compare context mining with Bayesian and relevance networks and with conventional clustering."""

import argparse
from pathlib import Path

from analysis.comparison.figure import BAYESIAN, RELEVANCE
from analysis.comparison.job import compare_methods
from analysis.comparison.parameters import CompareParameters, CompareSettings
from analysis.comparison.view import ComparisonView
from analysis.contexts.view import chosen_annotation
from analysis.enrichment.background import map_background
from analysis.enrichment.gene_sets import GeneSetSettings
from analysis.reports.comparison_scene import comparison_scene
from analysis.reports.methods.comparison import comparison_report
from commands.contexts import add_edits_argument, chosen_edits
from commands.flags import add_flags
from commands.gene_sets import add_gene_set_arguments, chosen_gene_sets
from commands.inputs import add_input_arguments, described, load_inputs
from commands.output import add_output_arguments, progress_bar, write_exports, write_results

GROUP_NAMES = {BAYESIAN: "Bayesian components", RELEVANCE: "Relevance networks"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser, drugs=False)
    add_output_arguments(parser)
    add_flags(parser, CompareParameters)
    own = [
        name for name in CompareSettings.model_fields if name not in GeneSetSettings.model_fields
    ]
    add_flags(parser, CompareSettings, own)
    add_edits_argument(parser)
    add_gene_set_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    parameters = CompareParameters.from_user(vars(arguments))
    settings = CompareSettings.from_user(vars(arguments))
    edits = chosen_edits(arguments)
    library, _ = chosen_gene_sets(arguments)
    dataset, provenance = load_inputs(arguments)
    dataset = parameters.prepare(dataset)
    chosen_annotation(dataset, settings)  # a mistyped name fails before the job, not after
    with progress_bar() as progress:
        result = compare_methods(dataset, parameters, progress)
    background = map_background(dataset.expression, result.rows, library)
    view = ComparisonView(dataset, result, settings, background, edits)

    in_use = {
        "group_by": view.contexts.group_by,
        "threshold": view.threshold,
        "sample_clusters": view.conventional.count,
    }
    summary = {
        "analysis": "compare",
        "parameters": parameters.model_dump() | settings.model_dump() | in_use,
        "edits": edits.model_dump(),
        "counts": view.counts(),
        "notes": view.notes,
        "gene_sets": view.terms[BAYESIAN].summary(),
        "inputs": described(provenance),
    }
    write_results(arguments, dataset, summary, view.downloads())
    _report(view, arguments.out)
    write_exports(
        arguments, provenance, lambda known: comparison_report(view, known, comparison_scene(view))
    )


def _report(view: ComparisonView, folder: Path) -> None:
    counts = view.counts()
    print(
        f"{counts['bayesian_edges']:,} Bayesian edges in {counts['bayesian_components']:,} "
        f"components, beside {counts['context_clusters']:,} context clusters, written to {folder}"
    )
    print(f"Gene sets: {view.background.description}")
    for method, kind, groups, with_terms in view.figure.shares.iloc[:, :4].to_numpy():
        print(f"  {GROUP_NAMES[method]}, {kind}: {with_terms} of {groups} have an enriched term")
    if counts["context_clusters"]:
        print(
            f"Best overlap of leading context clusters with {counts['sample_clusters']} clusters:"
        )
        matches = view.conventional.summary.dropna()
        for method, least, most in matches[["method", "least_overlap", "most_overlap"]].to_numpy():
            print(f"  {method}: {least:.0%} to {most:.0%}")
    for note in view.notes:
        print(note)
