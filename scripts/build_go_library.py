"""Build the shipped human GO library from Bioconductor's databases, as Debian packages them.

    apt-get download r-bioc-go.db r-bioc-org.hs.eg.db
    python -m scripts.build_go_library r-bioc-*.deb

The packages are only unpacked, with dpkg-deb: each holds an SQLite file, and R is not needed.
"""

import argparse
import json
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from datetime import datetime
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.ipc

from analysis.enrichment.library import GO_FILE

BRANCHES = {"BP": "biological process", "CC": "cellular component", "MF": "molecular function"}

# The `_all` tables carry each annotation up to every ancestor. Evidence ND records that nothing
# is known of a gene, which must not make it count as annotated.
ANNOTATIONS = " UNION ".join(
    f"SELECT go_id, _id FROM go_{branch.lower()}_all WHERE evidence != 'ND'" for branch in BRANCHES
)
GENES = "SELECT _id, gene_id, symbol FROM genes JOIN gene_info USING (_id)"
TERMS = "SELECT go_id, term, ontology FROM go_term WHERE ontology != 'universal'"


def query(database: Path, statement: str) -> pd.DataFrame:
    with closing(sqlite3.connect(database)) as connection:
        return pd.read_sql(statement, connection)


def build(ontology: Path, human: Path) -> pa.RecordBatch:
    terms = query(ontology, TERMS).set_index("go_id")
    pairs = query(human, ANNOTATIONS).merge(query(human, GENES))
    pairs = pairs[pairs["go_id"].isin(terms.index)]
    # A few symbols name two Entrez records; they become one gene, under the older record.
    genes = pairs.astype({"gene_id": int}).groupby("symbol")["gene_id"].min()
    pairs = pairs.assign(gene=genes.index.get_indexer(pd.Index(pairs["symbol"])))
    members = {str(term): np.unique(own) for term, own in pairs.groupby("go_id")["gene"]}
    terms = terms.loc[list(members)]

    dates = query(human, "SELECT name, value FROM metadata").set_index("name")["value"]
    about = {
        "release": dates["GOSOURCEDATE"],
        "annotated": f"{datetime.strptime(dates['GOEGSOURCEDATE'], '%Y-%b%d'):%Y-%m-%d}",
        "symbols": genes.index.tolist(),
        "entrez_ids": genes.astype("str").tolist(),
    }
    columns = {
        "id": list(members),
        "name": terms["term"].tolist(),
        "branch": [BRANCHES[branch] for branch in terms["ontology"]],
        "genes": pa.array(list(members.values()), pa.list_(pa.uint16())),
    }
    return pa.RecordBatch.from_pydict(columns, metadata={"about": json.dumps(about)})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", nargs=2, type=Path, metavar="DEB")
    with tempfile.TemporaryDirectory() as folder:
        for package in parser.parse_args().packages:
            subprocess.run(["dpkg-deb", "--extract", package, folder], check=True)
        ontology, human = (
            next(Path(folder).rglob(name)) for name in ("GO.sqlite", "org.Hs.eg.sqlite")
        )
        terms = build(ontology, human)
    options = pyarrow.ipc.IpcWriteOptions(compression=pa.Codec("zstd", 19))
    with pyarrow.ipc.new_file(GO_FILE, terms.schema, options=options) as file:
        file.write_batch(terms)
    print(f"{len(terms):,} terms, {GO_FILE.stat().st_size / 1e6:.1f} MB, in {GO_FILE}")


if __name__ == "__main__":
    main()
