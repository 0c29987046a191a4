"""Rank every gene and drug against one of them."""

import argparse

from analysis.enrichment.background import map_background
from analysis.enrichment.gene_sets import enrich
from analysis.relevance.evidence.warnings import confounder
from analysis.relevance.explore.names import feature_named
from analysis.relevance.explore.ranking import rank_against
from analysis.relevance.parameters import RankingParameters
from analysis.relevance.view import EdgeFilter
from analysis.reports.methods.gene_sets import GeneSetResult
from analysis.reports.methods.ranking import (
    ranking_groups,
    ranking_report,
    ranking_rows,
    ranking_tables,
)
from analysis.reports.ranking_scene import ranking_scene
from analysis.tables.wording import counted
from commands.edge_filter import add_filter_arguments, checked_filter
from commands.flags import add_flags
from commands.gene_sets import add_gene_set_arguments, chosen_gene_sets, report_gene_sets
from commands.inputs import add_input_arguments, described, load_inputs
from commands.output import add_output_arguments, write_exports, write_results

ROWS_PRINTED = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser, drugs=True)
    parser.add_argument(
        "--feature",
        required=True,
        metavar="NAME",
        help="The gene or drug to rank against: its name, its id, or kind:id as in gene:TP53.",
    )
    add_output_arguments(parser)
    add_flags(parser, RankingParameters)
    add_filter_arguments(parser)
    add_gene_set_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    parameters = RankingParameters.from_user(vars(arguments))
    chosen = EdgeFilter.from_user(vars(arguments))
    library, set_settings = chosen_gene_sets(arguments)
    dataset, provenance = load_inputs(arguments)
    dataset = parameters.prepare(dataset)
    chosen = checked_filter(dataset, chosen)
    explained_by = confounder(dataset, chosen.explained_by)
    ranking = rank_against(dataset, feature_named(dataset, arguments.feature), parameters)
    background = map_background(dataset.expression, ranking_rows(ranking), library)
    terms = enrich(ranking_groups(ranking), background, set_settings)
    gene_sets = GeneSetResult(terms, set_settings)
    tables = ranking_tables(ranking, chosen, gene_sets)
    table, centre = tables["ranking"], dataset.features.iloc[ranking.feature]
    summary = {
        "analysis": "rank",
        "metric": parameters.metric,
        "feature": centre[["id", "label", "kind"]].to_dict(),
        "parameters": parameters.model_dump() | {"explained_by": explained_by},
        "counts": {
            "ranked": len(table),
            "low_entropy": int(table.low_entropy.sum()),
            "without_value": ranking.without_value,
        },
        "gene_sets": set_settings.model_dump() | terms.summary(),
        "inputs": described(provenance),
    }
    write_results(arguments, dataset, summary, tables)

    ranked = counted(len(table), "feature")
    print(f"{ranked} ranked against {centre['name']}, written to {arguments.out}")
    if ranking.low_entropy:
        print(f"{centre['name']} has low entropy: a few samples make up most of its range.")
    symbol = ranking.measure.label.symbol
    for row in table[table["rank"] <= ROWS_PRINTED].to_dict("records"):
        numbers = f"{symbol} = {row['signed_r2']:.3f}, n = {row['n']}, q = {row['q_value']:.2g}"
        warnings = f" ({row['warnings']})" if row["warnings"] else ""
        print(f"  {row['kind']} {row['label'] or row['feature']}: {numbers}{warnings}")
    report_gene_sets(terms)
    write_exports(
        arguments,
        provenance,
        lambda known: ranking_report(
            ranking, parameters, known, ranking_scene(ranking, chosen), gene_sets, chosen
        ),
    )
