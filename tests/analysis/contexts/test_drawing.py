from analysis.contexts.drawing import bounded_network, slider_decades, slider_steps
from tests.analysis.contexts.reference import blocks, moved, view_of


def test_the_slider_spans_every_context_and_counts_what_a_view_shows(tumours):
    low, high = slider_decades(tumours.result)
    assert 10.0**low <= tumours.contexts.p_value.min() < 10.0 ** (low + 1) <= 10**high
    for step in slider_steps(tumours.result, min_driven=15).iloc[::25].itertuples():
        view = moved(tumours, p_value=step.p_value, min_driven=15)
        assert (step.contexts, step.edges) == (len(view.contexts), len(view.edges))


def test_with_no_contexts_the_slider_still_holds_the_default():
    view = view_of(blocks(40, (3, 0, 2)))
    assert slider_decades(view.result) == (-4, 0)
    assert slider_steps(view.result).empty
    assert [len(table) for table in bounded_network(view, [], 10, 10)] == [0, 0]


def test_within_the_bounds_everything_is_drawn(tumours):
    vertices, edges = bounded_network(tumours, tumours.clusters.cluster.tolist(), 10_000, 10_000)
    assert (len(vertices), len(edges)) == (len(tumours.vertices), len(tumours.edges))


def test_past_the_bounds_clusters_share_them_and_no_vertex_is_cut_off(tumours):
    vertices, edges = bounded_network(tumours, ["A", "B", "C"], 45, 120)
    assert vertices.cluster.value_counts().to_dict() == {"A": 15, "B": 15, "C": 15}
    assert len(edges) == 120
    assert {*edges.source_vertex, *edges.target_vertex} == set(vertices.vertex)
