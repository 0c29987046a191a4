"""A ranking as a table, one kind at a time."""

from analysis.relevance.explore.ranking import Ranking
from analysis.tables.lookup import feature_key
from pages.analysis.parts import Column, Selection, Table
from pages.analysis.selecting import select
from pages.relevance.tables import SHARED, WARNINGS, value_column

R = Column("r", "r", "The correlation.", ".4f", 70)
P_VALUE = Column("p_value", "p", "Of this pair alone.", ".2g", 75)
Q_VALUE = Column("q_value", "q", "The false discovery rate among all of its kind.", ".2g", 75)


def ranking_table(ranking: Ranking, kind: str, explained_by: str, selection: Selection) -> Table:
    rows = ranking.with_warnings(explained_by).query("kind == @kind")
    rows = rows.assign(
        name=rows.label.where(rows.label != "", rows.feature),
        warnings=rows.warnings.mask(
            rows.low_entropy, ("low entropy; " + rows.warnings).str.removesuffix("; ")
        ),
    )
    columns = [
        Column("rank", "#", "Features of low entropy come last.", ",d", 60),
        Column("name", "Name"),
        *([Column("feature", "Id")] if (rows.name != rows.feature).any() else []),
        *(R, value_column(ranking.measure.label), SHARED, P_VALUE, Q_VALUE, WARNINGS),
    ]
    centre, keys = feature_key(ranking.dataset, ranking.feature), kind + ":" + rows.feature
    return Table(
        rows, columns, lambda at: select("edge", centre, keys.iat[at]), keys.isin(selection.of)
    )
