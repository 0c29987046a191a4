import pytest

from analysis.enrichment.library import human_go
from analysis.examples import cell_lines, tumours

MODULE_TERMS = {f"MOD{n}": term for n, term in enumerate(cell_lines.MODULE_TERMS, 1)}


@pytest.mark.parametrize(
    ("simulate", "planted", "terms"),
    [
        (tumours.simulate_tumours, tumours.planted_genes(), tumours.PROGRAMME_TERMS),
        (cell_lines.simulate_cell_lines, cell_lines.planted_genes(), MODULE_TERMS),
    ],
)
def test_symbols_are_real_and_each_module_is_from_its_term(simulate, planted, terms):
    symbols = simulate().tables["expression"].set_index("id").symbol
    assert symbols.is_unique
    assert set(symbols) < set(human_go().genes)
    for module, own in symbols.groupby(planted):
        assert set(own) <= set(human_go().genes_in(terms[module]))
