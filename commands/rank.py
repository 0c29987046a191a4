"""Rank every gene and drug against one of them."""

import argparse

from analysis.relevance.evidence.warnings import confounder
from analysis.relevance.explore.names import feature_named
from analysis.relevance.explore.ranking import rank_against
from analysis.relevance.parameters import RankingParameters
from analysis.relevance.view import EdgeFilter
from analysis.tables.wording import counted
from commands.flags import add_flags
from commands.inputs import add_input_arguments, load_inputs
from commands.output import add_output_argument, write_results

ROWS_PRINTED = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser, drugs=True)
    parser.add_argument(
        "--feature",
        required=True,
        metavar="NAME",
        help="The gene or drug to rank against: its name, its id, or kind:id as in gene:TP53.",
    )
    add_output_argument(parser)
    add_flags(parser, RankingParameters)
    add_flags(parser, EdgeFilter, ["explained_by"])


def run(arguments: argparse.Namespace) -> None:
    parameters = RankingParameters.from_user(vars(arguments))
    dataset, inputs = load_inputs(arguments)
    dataset = parameters.prepare(dataset)
    explained_by = confounder(dataset, arguments.explained_by or "")
    ranking = rank_against(dataset, feature_named(dataset, arguments.feature), parameters)
    table, chosen = ranking.with_warnings(explained_by), dataset.features.iloc[ranking.feature]
    summary = {
        "analysis": "rank",
        "metric": parameters.metric,
        "feature": chosen[["id", "label", "kind"]].to_dict(),
        "parameters": parameters.model_dump() | {"explained_by": explained_by},
        "counts": {
            "ranked": len(table),
            "low_entropy": int(table.low_entropy.sum()),
            "without_value": ranking.without_value,
        },
        "inputs": inputs,
    }
    write_results(arguments.out, dataset, summary, {"ranking": table})

    ranked = counted(len(table), "feature")
    print(f"{ranked} ranked against {chosen['name']}, written to {arguments.out}")
    if ranking.low_entropy:
        print(f"{chosen['name']} has low entropy: a few samples make up most of its range.")
    symbol = ranking.measure.label.symbol
    for row in table[table["rank"] <= ROWS_PRINTED].to_dict("records"):
        numbers = f"{symbol} = {row['signed_r2']:.3f}, n = {row['n']}, q = {row['q_value']:.2g}"
        warnings = f" ({row['warnings']})" if row["warnings"] else ""
        print(f"  {row['kind']} {row['label'] or row['feature']}: {numbers}{warnings}")
