"""Find the network among a list of genes or drugs."""

import argparse

import numpy as np

from analysis.enrichment.background import map_background
from analysis.enrichment.gene_sets import enrich
from analysis.errors import InputError
from analysis.relevance.explore.names import features_listed
from analysis.relevance.explore.neighbourhood import network_among
from analysis.relevance.parameters import RankingParameters
from analysis.relevance.view import EdgeFilter
from analysis.reports.methods.gene_sets import GeneSetResult
from analysis.reports.methods.listed import list_groups, list_report, list_tables
from analysis.reports.relevance_scene import relevance_scene
from analysis.tables.wording import counted, listed
from commands.edge_filter import add_filter_arguments, checked_filter
from commands.flags import add_flags
from commands.gene_sets import add_gene_set_arguments, chosen_gene_sets
from commands.inputs import add_input_arguments, described, load_inputs
from commands.output import add_output_arguments, write_exports, write_results


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser, drugs=True)
    parser.add_argument("--genes", required=True, metavar="LIST", help="Names or ids, in quotes.")
    add_output_arguments(parser)
    add_flags(parser, RankingParameters)
    add_filter_arguments(parser)
    add_gene_set_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    parameters = RankingParameters.from_user(vars(arguments))
    library, set_settings = chosen_gene_sets(arguments)
    dataset, provenance = load_inputs(arguments)
    dataset = parameters.prepare(dataset)
    chosen = checked_filter(dataset, EdgeFilter.from_user(vars(arguments)))
    found = features_listed(dataset, arguments.genes)
    missing = f" Not found: {listed(found.not_found, 30)}." if found.not_found else ""
    if len(found.features) < 2:
        raise InputError(f"A network needs at least two features.{missing}")
    view = network_among(dataset, found.features, parameters, chosen)
    background = map_background(dataset.expression, np.arange(len(dataset.expression.ids)), library)
    gene_sets = GeneSetResult(enrich(list_groups(view), background, set_settings), set_settings)
    summary = {
        "analysis": "among",
        "parameters": parameters.model_dump() | chosen.model_dump() | {"threshold": view.threshold},
        "counts": {"features": len(found.features), "edges": len(view.edges)},
        "not_found": found.not_found,
        "inputs": described(provenance),
    }
    write_results(arguments, dataset, summary, list_tables(view, gene_sets))
    edges = counted(len(view.edges), "edge")
    print(f"{edges} at {view.threshold:g}, written to {arguments.out}.{missing}")
    write_exports(
        arguments,
        provenance,
        lambda known: list_report(
            view, parameters, known, relevance_scene(view), gene_sets, arguments.genes
        ),
    )
