import pandas as pd

from analysis.reports.spreadsheet import to_csv


def test_formulas_stay_text_and_numbers_stay_numbers():
    table = pd.DataFrame({"=name": ["=1+1", "@x", "-2+3", "TP53", None], "r": [-1.5, 0, 1, 2, 3]})
    assert to_csv(table).split() == [
        "'=name,r", "'=1+1,-1.5", "'@x,0.0", "'-2+3,1.0", "TP53,2.0", ",3.0",
    ]  # fmt: skip
