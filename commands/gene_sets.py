"""Gene-set enrichment, as every command that finds groups of genes offers it."""

import argparse
from pathlib import Path

from analysis.enrichment.gene_sets import GeneSetSettings
from analysis.enrichment.gmt import library_of, read_gmt
from analysis.enrichment.hits import GeneSetEnrichment
from analysis.enrichment.library import Library
from commands.flags import add_flags

GROUPS_REPORTED = 10


def add_gene_set_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--gene-sets",
        type=Path,
        action="append",
        default=[],
        metavar="FILE.gmt",
        help="Gene sets to test as well as human GO. Give it once for each file.",
    )
    parser.add_argument(
        "--no-go", action="store_true", help="Test your own gene sets only, without human GO."
    )
    add_flags(parser, GeneSetSettings)


def chosen_gene_sets(arguments: argparse.Namespace) -> tuple[Library, GeneSetSettings]:
    """Call it before the analysis, so that a bad file fails at once."""
    files = [read_gmt(path) for path in dict.fromkeys(arguments.gene_sets)]
    return library_of(files, not arguments.no_go), GeneSetSettings.from_user(vars(arguments))


def report_gene_sets(enrichment: GeneSetEnrichment) -> None:
    print(f"Gene sets: {enrichment.background.description}")
    best = enrichment.table.drop_duplicates("cluster").head(GROUPS_REPORTED)
    for group, name, overlap, q in best[["cluster", "gene_set", "overlap", "q_value"]].to_numpy():
        print(f"  {group}: {name} (genes: {overlap:,}, q = {q:.2g})")
    if enrichment.explanation:
        print(enrichment.explanation)
