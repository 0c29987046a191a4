"""The panel on the right: the selected edge, node, clique or network, or else an overview."""

import math

import numpy as np
from dash import html

from analysis.arrays import Integers
from analysis.enrichment.annotations import default_annotation
from analysis.relevance.correlation import pair_of
from analysis.relevance.edges import Edges
from analysis.relevance.histogram import step_of
from analysis.relevance.view import RelevanceView
from analysis.reports.relevance_plots import scatter_figure
from analysis.tables.lookup import feature_key, find_feature
from pages.analysis.screen import Details, Selection
from pages.analysis.selecting import annotation_choice, details_heading, link_to
from pages.components import (
    Component,
    change_view,
    counted,
    explained,
    facts,
    listing,
    notice,
    plot,
)
from pages.relevance.controls import kind_name
from pages.relevance.tables import DEGREE, DENSITY, ENTROPY, SHARED, SIGNED_R2

MOST_LISTED = 40


def details(view: RelevanceView, selection: Selection) -> Details:
    features = [find_feature(view.dataset, key) for key in selection.of]
    match selection.pick, features:
        case "edge", [first, second]:
            first, second = sorted((first, second))
            return Details(_edge(view, first, second, selection.colour), list(selection.of))
        case "network", [member] if view.networks.of_feature[member]:
            members = view.networks.members(view.networks.of_feature[member])
            keys = [feature_key(view.dataset, each) for each in members[:5000]]
            return Details(_network(view, member, members), keys)
        case "node" | "network", [feature]:
            return Details(_node(view, feature), list(selection.of))
        case "clique", [_, *_]:
            heading = details_heading(
                f"Clique of {len(features)}", "Each is linked to every other."
            )
            edges = view.candidates[view.candidates.among(np.array(features))]
            return Details([heading, _edge_list(view, edges)], list(selection.of))
    return Details(_overview(view))


def _overview(view: RelevanceView) -> list[Component]:
    dataset, features = view.dataset, view.associations.features
    kept = dataset.features.kind[features.kept].value_counts(sort=False)
    pairs = sum(int(kind.histogram.sum()) for kind in view.associations.kinds)
    constant = int(features.constant.sum())
    left_out = [counted(int((~features.kept).sum()) - constant, "feature") + " of low entropy"]
    left_out += [counted(constant, "constant one")] if constant else []
    return [
        html.H2("What was compared"),
        facts(
            ("Samples", f"{len(dataset.samples):,}", "The samples of the expression table."),
            *[
                (f"{kind}s".capitalize(), f"{count:,}", "After the entropy filter.")
                for kind, count in kept.items()
            ],
            ("Pairs", f"{pairs:,}", "Pairs that share enough samples to have a correlation."),
        ),
        html.P(f"Left out: {' and '.join(left_out)}. The last tab below lists them."),
        html.H2("How to read it"),
        html.P(
            "Two features are linked when they rise and fall together across the samples at least "
            "as closely as the threshold. Lower it to see more; the counts under the slider say "
            "how many of those links chance alone would give."
        ),
        html.P("Click an edge for its scatter plot, or a node for its partners. Scroll to zoom."),
    ]


def _edge(view: RelevanceView, first: int, second: int, colour: str | None) -> list[Component]:
    dataset = view.dataset
    one, other = dataset.features.iloc[first], dataset.features.iloc[second]
    kind = f"{one.kind}-{other.kind}"
    title = [_node_link(view, first), " ~ ", _node_link(view, second)]
    heading = details_heading(title, f"{kind_name(kind)} · {one.id} and {other.id}")
    value, shared = pair_of(dataset, first, second)
    if math.isnan(value):
        reason = "They share too few samples, or one is constant on those that they share."
        return [heading, notice(f"This pair has no correlation. {reason}", "warning")]

    numbers = [
        ("r̂²", f"{value:.4f}", SIGNED_R2.explanation),
        ("r", f"{math.copysign(math.sqrt(abs(value)), value):.3f}", "Pearson’s correlation."),
        ("Samples", f"{shared:,}", SHARED.explanation),
    ]
    for counts in view.counts:
        if counts.kind == kind and counts.has_null:
            meaning = f"The share of {kind_name(kind)} edges this strong that chance would explain."
            numbers.append(("FDR", f"{counts.fdr[step_of(abs(value))]:.1%}", meaning))
    if colour is None:
        annotation = default_annotation(dataset)
        colour = "" if annotation is None else str(annotation.name)
    return [
        heading,
        facts(*numbers),
        plot(scatter_figure(dataset, first, second, colour), id="scatter"),
        annotation_choice(dataset, "Colour by", "colour", colour, none="Nothing"),
    ]


def _node(view: RelevanceView, feature: int) -> list[Component]:
    described, key = view.dataset.features.iloc[feature], feature_key(view.dataset, feature)
    features, network = view.associations.features, view.networks.of_feature[feature]
    partners = view.candidates[view.candidates.touching(feature)]
    content: list[Component] = [
        details_heading(described["name"], f"{described.kind} · {described.id}"),
        facts(
            ("Edges", f"{view.networks.degree[feature]:,}", DEGREE.explanation),
            ("Network", link_to(f"{network}", "network", key) if network else "none", "By size."),
            ("Entropy", f"{features.entropy[feature]:.2f}", ENTROPY.explanation),
        ),
    ]
    if features.constant[feature]:
        return [*content, notice("It was left out: it has the same value throughout.", "warning")]
    if not features.kept[feature]:
        advice = "To keep it, lower “Drop low entropy” under Analysis settings."
        return [*content, notice(f"It was left out for its low entropy. {advice}", "warning")]
    if not len(partners):
        return [*content, notice("None of its edges is among the strongest, which are kept.")]
    if network:
        neighbours = change_view("Open neighbours", {"focus": key, "scope": "neighbours"})
        content.append(html.Div([_open_network(key), neighbours], className="row"))
    return [*content, html.H3("Strongest partners"), _edge_list(view, partners, feature)]


def _network(view: RelevanceView, member: int, members: Integers) -> list[Component]:
    networks = view.networks
    number = networks.of_feature[member]
    edges, cliques = view.edges[networks.of_edge == number], networks.cliques[number - 1]
    kinds = view.dataset.features.kind.iloc[members].value_counts()
    make_up = " and ".join(counted(count, str(kind)) for kind, count in kinds.items())
    clique = "The most features that are all linked to each other: the most trusted associations."
    best_first = members[np.argsort(-networks.degree[members], kind="stable")]
    names = [_node_link(view, each) for each in best_first[:MOST_LISTED]]
    more = [f"and {len(members) - MOST_LISTED:,} more"] if len(members) > MOST_LISTED else []
    return [
        details_heading(f"Network {number}", make_up),
        facts(
            ("Edges", f"{len(edges):,}", "Pairs at or above the threshold."),
            ("Density", f"{len(edges) / math.comb(len(members), 2):.2f}", DENSITY.explanation),
            ("Largest clique", f"{'' if cliques.exhaustive else '≥ '}{cliques.largest}", clique),
        ),
        html.Div(_open_network(feature_key(view.dataset, member))),
        html.H3("Members, best connected first"),
        html.Div([*names, *more], className="names"),
        html.H3("Strongest edges"),
        _edge_list(view, edges),
    ]


def _edge_list(view: RelevanceView, edges: Edges, seen_from: int | None = None) -> Component:
    """Edges below the threshold are paler."""
    dataset, edges = view.dataset, edges[:MOST_LISTED]
    rows = []
    for *ends, value in zip(edges.source, edges.target, edges.signed_r2, strict=True):
        others = dataset.features.iloc[[end for end in ends if end != seen_from]]
        link = link_to(
            " ~ ".join(others.name), "edge", *(feature_key(dataset, end) for end in ends)
        )
        weak = "muted" if abs(value) < view.threshold else ""
        rows.append([html.Span(link, className=weak), "–".join(others.kind), f"{value:.3f}"])
    return listing(["", "", explained("r̂²", SIGNED_R2.explanation)], rows)


def _node_link(view: RelevanceView, feature: int) -> Component:
    name = view.dataset.features.name.iat[feature]
    return link_to(name, "node", feature_key(view.dataset, feature))


def _open_network(key: str) -> Component:
    return change_view("Open network", {"focus": key, "scope": None})
