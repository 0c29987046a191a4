// The frozen page: the dashboard's network script, fed from the JSON that frozen.py embeds.
// Users' text only ever becomes text nodes.
(() => {
  const ROWS_SHOWN = 300;
  const PARTNERS_LISTED = 60;
  const at = (id) => document.getElementById(id);
  const view = JSON.parse(at("content").text);
  const nodes = new Map(view.scene.nodes.map((node) => [node.id, node]));
  const nameOf = (id) => nodes.get(id)?.tip ?? id.slice(id.indexOf(":") + 1);

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children.flat(Infinity).filter((child) => child !== null));
    return element;
  }

  let plotly;
  async function unpackPlotly() {
    const packed = Uint8Array.from(atob(at("plotly").text), (letter) => letter.charCodeAt(0));
    const text = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
    document.head.append(make("script", { text }));
  }

  function plot({ data, layout }) {
    const box = make("div");
    box.style.height = `${layout.height}px`;
    (plotly ??= unpackPlotly()).then(async () => {
      if (!box.isConnected) return;
      await Plotly.newPlot(box, data, { ...layout, dragmode: "zoom" }, { displayModeBar: false, responsive: true });
      box.on("plotly_click", ({ points: [{ customdata }] }) => customdata && select(JSON.parse(customdata), true));
    });
    return box;
  }

  // From what static.py made of the dashboard's components.
  function built(part) {
    if (part === null || typeof part === "string") return part;
    if (Array.isArray(part)) return part.map(built);
    if (part.figure) return plot(part.figure);
    const element = make(part.tag, { className: part.className ?? "", title: part.title ?? "" }, built(part.children));
    for (const [name, value] of Object.entries(part.style ?? {})) {
      element.style[name] = typeof value === "number" ? `${value}px` : value;
    }
    return element;
  }
  const fill = (id, ...content) => at(id).replaceChildren(...make("div", {}, content).childNodes);

  function scatter(first, second) {
    const { names, features, groups, layout, legend } = view.samples ?? {};
    const [x, y] = [features?.[first]?.values, features?.[second]?.values];
    if (!x || !y) return make("p", { className: "muted" }, "The values behind this were not shared.");
    const known = (sample) => x[sample] !== null && y[sample] !== null;
    const data = groups.map(({ samples, trace }) => {
      const pick = (values) => samples.flatMap((sample, place) => (known(sample) ? [values(sample, place)] : []));
      const { color } = trace.marker;
      const marker = Array.isArray(color) ? { ...trace.marker, color: pick((_, place) => color[place]) } : trace.marker;
      return { ...trace, marker, x: pick((s) => x[s]), y: pick((s) => y[s]), text: pick((s) => names[s]) };
    });
    const shared = [...names.keys()].filter(known);
    const mean = (term) => shared.reduce((sum, sample) => sum + term(sample), 0) / shared.length;
    const [meanX, meanY] = [mean((s) => x[s]), mean((s) => y[s])];
    const slope = mean((s) => (x[s] - meanX) * (y[s] - meanY)) / mean((s) => (x[s] - meanX) ** 2);
    const ends = [Math.min, Math.max].map((end) => end(...shared.map((s) => x[s])));
    data.push({ x: ends, y: ends.map((end) => meanY + slope * (end - meanX)), mode: "lines", line: { color: "#1c2530", width: 1 } });
    const axes = structuredClone(layout);
    axes.xaxis.title.text = features[first].title;
    axes.yaxis.title.text = features[second].title;
    return make("div", { id: "scatter", className: "plot" }, plot({ data, layout: axes }), built(legend));
  }

  function partners(id) {
    const own = view.scene.edges.filter(({ source, target }) => source === id || target === id);
    const rows = own.slice(0, PARTNERS_LISTED).map(({ source, target, tip }) => {
      const onclick = () => select({ pick: "edge", of: [source, target] });
      const link = make("button", { className: "link", onclick }, nameOf(source === id ? target : source));
      return make("tr", {}, make("td", {}, link), make("td", {}, (tip ?? "").split(":")[0]));
    });
    return rows.length ? [make("h3", {}, "Linked to"), make("table", { className: "listing" }, rows)] : [];
  }

  function select({ pick, of } = {}, reveal) {
    const card = view.cards[[pick, ...(of ?? [])].join("\t")];
    let lit = card?.nodes ?? of ?? [];
    if (view.details && (!pick || JSON.stringify({ pick, of }) === JSON.stringify(view.selection))) {
      fill("details", built(view.details.content));
      lit = view.details.nodes;
    } else if (card) {
      fill("details", built(card.content), pick === "node" ? partners(of[0]) : []);
    } else if (pick === "edge") {
      const edge = view.scene.edges.find(({ source, target }) => of.includes(source) && of.includes(target));
      const title = make("h2", {}, of.map(nameOf).join(" ~ "));
      const shown = view.samples?.features ? scatter(...(edge ? [edge.source, edge.target] : of)) : null;
      fill("details", title, make("p", {}, edge?.tip ?? ""), shown);
    } else if (pick === "node" || pick === "network") {
      if (pick === "network") lit = cy.elements().componentsOf(cy.$id(of[0]))[0]?.nodes().map((node) => node.id()) ?? lit;
      fill("details", make("h2", {}, nameOf(of[0])), partners(of[0]));
    } else {
      fill("details", make("p", { className: "muted" }, "Click a node or an edge. Scroll to zoom."));
    }
    viewer.highlight(lit, reveal);
  }

  function showTable(tab, sort = {}) {
    const { columns, rows, picks, count, nothing } = view.tables[tab];
    const writers = columns.map(OncoWeave.cellWriter);
    const wanted = at("filter").value.trim().toLowerCase();
    const order = [...rows.keys()].filter((row) => rows[row].some((cell) => String(cell).toLowerCase().includes(wanted)));
    const key = (row) => rows[row][sort.column]?.atMost ?? rows[row][sort.column] ?? -Infinity;
    if (sort.way) order.sort((one, other) => sort.way * ((key(one) > key(other)) - (key(one) < key(other))));
    const className = (place) => (columns[place].number_format ? "number" : "");
    const head = columns.map(({ heading, explanation }, column) => {
      const onclick = () => showTable(tab, { column, way: sort.column === column ? -sort.way : 1 });
      return make("th", { title: explanation, className: className(column), onclick }, heading);
    });
    const body = order.slice(0, ROWS_SHOWN).map((row) => {
      const cells = rows[row].map((cell, place) => make("td", { className: className(place) }, writers[place](cell)));
      return make("tr", { onclick: () => select(picks[row], true) }, cells);
    });
    const remarks = [
      count ? "" : nothing,
      order.length > ROWS_SHOWN ? `The first ${ROWS_SHOWN} of ${order.length.toLocaleString("en")} rows; sort or filter for others.` : "",
      count > rows.length ? `Of the table’s ${count.toLocaleString("en")} rows, the first ${rows.length.toLocaleString("en")} were shared.` : "",
    ];
    fill("table", make("table", {}, make("thead", {}, make("tr", {}, head)), make("tbody", {}, body)), make("p", {}, remarks.join(" ")));
    const button = ([name, { title }]) => make("button", { className: name === tab ? "current" : "", onclick: () => showTable(name) }, title);
    fill("tabs", Object.entries(view.tables).map(button));
    at("filter").oninput = () => showTable(tab, sort);
  }

  const scale = OncoWeave.sliders[view.slider.name];
  function slide(setting) {
    viewer.cut(scale.level(setting));
    at("setting").value = scale.format(setting);
    at("count").textContent = `${cy.edges().length.toLocaleString("en")} edges drawn`;
  }

  for (const id of ["title", "note", "about"]) at(id).textContent = view[id];
  for (const id of ["legend", "caption", "remarks", "overlay"]) fill(id, built(view[id]));
  at("simulated").hidden = !view.simulated;
  at("slider-title").textContent = view.sliderTitle;
  at("frozen").textContent = `The slider only hides and shows. Groups, tables and statistics are frozen at ${scale.format(view.slider.value)}.`;

  const props = { id: "network", elements: [], style: { position: "absolute", inset: 0 }, setProps() {} };
  const root = ReactDOM.createRoot(at("library"));
  ReactDOM.flushSync(() => root.render(React.createElement(dash_cytoscape.Cytoscape, props)));
  const cy = OncoWeave.plainCytoscape(at("network"));
  const viewer = OncoWeave.network(cy, (pick, of) => select({ pick, of }));
  viewer.show(view.scene);

  const { min, max, step, value } = view.slider;
  Object.assign(at("slider"), { min, max, step: "any", value: scale.level(value) });
  at("slider").oninput = ({ target }) => {
    // It catches at the frozen setting, so that a colleague can return to exactly that.
    const back = Math.abs(target.value - scale.level(value)) < step / 2;
    slide(back ? value : scale.toSetting(Number(target.value)));
  };
  slide(value);

  const named = [...nodes.values()].filter((node) => node.x !== undefined);
  fill("names", named.map(({ tip }) => make("option", { value: tip })));
  at("search").onchange = ({ target }) => {
    const text = target.value.trim().toLowerCase();
    const node = named.find(({ tip }) => tip.toLowerCase() === text) ?? named.find(({ tip }) => tip.toLowerCase().includes(text));
    if (text && node) return select(node.select ?? { pick: "node", of: [node.id] }, true);
    if (text) fill("details", make("p", { className: "notice" }, `“${target.value}” is not in this network.`));
  };
  for (const button of document.querySelectorAll("[data-zoom]")) button.onclick = () => viewer.zoom(button.dataset.zoom);

  select(view.selection);
  showTable(view.tab in view.tables ? view.tab : Object.keys(view.tables)[0]);
})();
