"""Find the relevance networks (Butte 2000) among genes and drugs, and what chance would give."""

import argparse
from typing import Any

from analysis.enrichment.background import map_background
from analysis.enrichment.gene_sets import enrich
from analysis.enrichment.groups import relevance_groups, relevance_rows
from analysis.relevance import tables
from analysis.relevance.chance import beats_chance
from analysis.relevance.changes import edge_changes
from analysis.relevance.evidence.warnings import confounder
from analysis.relevance.histogram import step_of
from analysis.relevance.parameters import PAPER_THRESHOLD, RankingParameters, RelevanceParameters
from analysis.relevance.view import EdgeFilter, RelevanceView
from analysis.relevance.whole import whole_view
from analysis.reports.methods.gene_sets import GeneSetResult
from analysis.reports.methods.relevance import relevance_report, relevance_tables
from analysis.reports.relevance_scene import relevance_scene
from analysis.tables.dataset import Dataset
from commands.edge_filter import add_filter_arguments, checked_filter
from commands.flags import add_flags
from commands.gene_sets import add_gene_set_arguments, chosen_gene_sets, report_gene_sets
from commands.inputs import add_input_arguments, described, load_inputs
from commands.output import add_output_arguments, progress_bar, write_exports, write_results


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser, drugs=True)
    add_output_arguments(parser)
    add_filter_arguments(parser)
    add_flags(parser, RelevanceParameters, [*RankingParameters.model_fields, "permutations"])
    parser.add_argument(
        "--changes",
        action="store_true",
        help="With --only or --without, also list the edges gained and lost against all samples.",
    )
    add_gene_set_arguments(parser)
    parser.set_defaults(threshold=PAPER_THRESHOLD)


def run(arguments: argparse.Namespace) -> None:
    parameters = RelevanceParameters.from_user(vars(arguments))
    chosen = EdgeFilter.from_user(vars(arguments))
    library, set_settings = chosen_gene_sets(arguments)
    everything, provenance = load_inputs(arguments)
    dataset = parameters.prepare(everything)
    explained_by = confounder(dataset, chosen.explained_by)
    chosen = checked_filter(dataset, chosen)
    arguments.out.mkdir(parents=True, exist_ok=True)
    with progress_bar() as progress:
        view = whole_view(dataset, parameters, chosen, progress)
    found = view.associations
    background = map_background(dataset.expression, relevance_rows(view), library)
    terms = enrich(relevance_groups(view), background, set_settings)

    kinds = _kinds(view)
    settings = parameters.model_dump(exclude={"edges_kept"}) | chosen.model_dump()
    settings["explained_by"] = explained_by
    summary = {
        "analysis": "relevance",
        "metric": found.metric,
        "parameters": settings,
        "counts": {
            "features": len(dataset.features),
            "features_dropped": int((~found.features.kept).sum()),
            "edges": len(view.edges),
            "edges_hidden": view.hidden,
            "networks": view.networks.count,
        },
        "kinds": kinds,
        "gene_sets": set_settings.model_dump() | terms.summary(),
        "inputs": described(provenance),
    }
    changes = None
    if arguments.changes:
        changes = edge_changes(_on_every_sample(everything, parameters, chosen), view)
    gene_sets = GeneSetResult(terms, set_settings)
    write_results(arguments, dataset, summary, relevance_tables(view, gene_sets, changes))

    print(f"{view.networks.count:,} networks at {view.threshold:g}, written to {arguments.out}")
    for kind, found_here in kinds.items():
        chance = f", {found_here['expected']:,.1f} expected by chance" if view.null else ""
        print(f"  {kind}: {found_here['edges']:,} edges{chance}")
    if view.hidden:
        print(f"{view.hidden:,} more edges are hidden. What chance gives counts such edges too.")
    if changes:
        print(f"Against all samples: {len(changes.gained):,} gained, {len(changes.lost):,} lost.")
    if view.null and not beats_chance(view.counts):
        print("No threshold beats chance: none gives a false discovery rate of 5% or less.")
    report_gene_sets(terms)
    write_exports(
        arguments,
        provenance,
        lambda known: relevance_report(
            view, parameters, known, relevance_scene(view), gene_sets, changes=changes
        ),
    )


def _on_every_sample(
    dataset: Dataset, parameters: RelevanceParameters, chosen: EdgeFilter
) -> RelevanceView:
    parameters = parameters.model_copy(update={"only": (), "without": (), "permutations": 0})
    return whole_view(parameters.prepare(dataset), parameters, chosen)


def _kinds(view: RelevanceView) -> dict[str, dict[str, Any]]:
    step, edges = (
        step_of(view.threshold),
        tables.ends_table(view.dataset, view.edges).kind.value_counts(),
    )
    kinds: dict[str, dict[str, Any]] = {}
    for kind in view.visible_counts:
        kinds[kind.kind] = {"pairs": int(kind.observed[0]), "edges": int(edges.get(kind.kind, 0))}
        if view.null:
            kinds[kind.kind] |= {
                "expected": kind.expected[step],
                "fdr": kind.fdr[step],
                "beyond_all_permutations_from": kind.beyond_permutations,
                "fdr_5_percent_from": kind.accepted_from,
            }
    return kinds
