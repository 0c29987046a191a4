"""The routes behind an analysis page's tables: a block of rows for the grid, and the whole CSV."""

import io
from dataclasses import asdict

import numpy as np
import pandas as pd
from dash import Dash
from flask import Response, abort, jsonify, request, send_file

from analysis.errors import OncoWeaveError
from analysis.reports.spreadsheet import to_csv
from callbacks.current import current_workspace
from pages.address import Address
from pages.analysis.parts import Table
from pages.analysis.screens import open_screen


def register(app: Dash) -> None:
    app.server.add_url_rule("/<page>/<tab>.json", view_func=rows)
    app.server.add_url_rule("/<page>/<tab>.csv", view_func=download)


def rows(page: str, tab: str) -> Response:
    table = _table(page, tab)
    order = np.arange(len(table.rows))
    if (column := request.args.get("sort")) in table.rows:
        values = table.rows[column].reset_index(drop=True)
        if not pd.api.types.is_numeric_dtype(values):
            values = values.astype("str").str.casefold()
        ascending = request.args.get("order") == "asc"
        order = values.sort_values(ascending=ascending, kind="stable").index.to_numpy()
    selected = np.zeros(len(order), bool) if table.selected is None else np.asarray(table.selected)
    block = order[request.args.get("start", 0, int) : request.args.get("end", 100, int)]
    return jsonify(
        columns=[asdict(column) for column in table.columns],
        count=len(order),
        nothing=table.nothing,
        firstSelected=int(selected[order].argmax()) if selected.any() else None,
        rows=[
            {"cells": row, "selected": bool(selected[at]), "change": table.change_for(at)}
            for at, row in zip(block.tolist(), table.cells(block), strict=True)
        ],
    )


def download(page: str, tab: str) -> Response:
    table = _table(page, tab)
    # The byte-order mark makes Excel read names such as TGF-β as UTF-8.
    content = io.BytesIO(to_csv(table.rows).encode("utf-8-sig"))
    name = f"{page}_{tab}{table.file_note}.csv"
    return send_file(content, "text/csv", as_attachment=True, download_name=name)


def _table(page: str, tab: str) -> Table:
    address = Address(f"/{page}", request.args.to_dict(flat=False))
    try:
        screen = open_screen(current_workspace(), address)
        return screen.table(tab) if tab in screen.tabs() else abort(404)
    except OncoWeaveError as error:
        abort(Response(str(error), 409, mimetype="text/plain"))
