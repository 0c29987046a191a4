// Feeds an AG Grid from callbacks/tables.py, a block of rows at a time.
(window.OncoWeave ??= {}).table = (api, onPick) => {
  let current = {};
  let picked = false;

  // The few d3 formats that columns use: "d", ",d", ".3f", ",.2f", ".1%" and ".2g".
  function formatter(format) {
    const digits = Number(format.match(/\.(\d+)/)?.[1] ?? 0);
    if (format.endsWith("g")) {
      return (value) => (value && value < 1e-3 ? value.toExponential(digits - 1) : value.toPrecision(digits));
    }
    return new Intl.NumberFormat("en", {
      style: format.endsWith("%") ? "percent" : "decimal",
      useGrouping: format.includes(","),
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
    }).format;
  }

  function definition(column, position) {
    const cell = ({ data }) => data?.cells[position];
    const format = column.number_format ? formatter(column.number_format) : String;
    return {
      colId: column.name,
      headerName: column.heading,
      headerTooltip: column.explanation || undefined,
      type: column.number_format ? "rightAligned" : undefined,
      sortingOrder: column.number_format ? ["desc", "asc", null] : ["asc", "desc", null],
      valueGetter: cell,
      valueFormatter: ({ value }) => (typeof value === "number" ? format(value) : (value ?? "")),
      tooltipValueGetter: column.width || column.number_format ? undefined : cell,
      ...(column.width ? { width: column.width, flex: 0 } : { flex: 1, minWidth: 80 }),
    };
  }

  async function open(source, query) {
    const fresh = source !== current.source;
    const opened = (current = { source: current.source });
    const stay = picked;
    picked = false;

    async function block(start, end, [sort]) {
      const order = sort ? `&sort=${encodeURIComponent(sort.colId)}&order=${sort.sort}` : "";
      const response = await fetch(`${source}${query}&start=${start}&end=${end}${order}`);
      return response.ok ? response.json() : { columns: [], rows: [], count: 0, firstSelected: null };
    }

    const sorting = fresh ? [] : api.getColumnState().filter((column) => column.sort);
    const first = await block(0, 100, sorting);
    if (opened !== current || api.isDestroyed()) return;
    opened.source = source;
    opened.rows = async ({ startRow, endRow, sortModel, successCallback }) => {
      const known = !startRow && sortModel[0]?.colId === sorting[0]?.colId && sortModel[0]?.sort === sorting[0]?.sort;
      const { rows, count } = known ? first : await block(startRow, endRow, sortModel);
      successCallback(rows, count);
    };
    rows = opened.rows;
    if (fresh) {
      api.setGridOption("columnDefs", first.columns.map(definition));
      api.resetColumnState();
      api.setGridOption("datasource", { getRows: (request) => rows(request) });
    } else {
      api.refreshInfiniteCache();
    }
    api.setRowCount(first.count, true);
    if (!stay && first.count) api.ensureIndexVisible(first.firstSelected ?? 0, "top");
  }

  let rows;
  function pick({ data }) {
    if (!data) return;
    picked = true;
    onPick(data.change);
  }
  api.addEventListener("rowClicked", pick);
  api.addEventListener("cellKeyDown", (cell) => cell.event.key === "Enter" && pick(cell));
  return { open };
};
