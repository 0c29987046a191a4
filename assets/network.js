// A network's behaviour in the browser. It takes a Cytoscape instance and a scene, the JSON that
// analysis/reports/scene.py describes, and knows nothing else of the page around it.
(window.OncoWeave ??= {}).network = (cy, onSelect) => {
  const LARGEST_FIT = 1.3;
  const MARGIN = 18;
  const TEXTURE_FROM_EDGES = 600;

  let nodes = new Map();
  let edges = new Map();
  let arrangement = "";
  let lit = new Set();
  let fitted = true;

  // Built from the ends: Cytoscape loses an edge whose id is used again for other ends.
  const edgeId = (edge) => JSON.stringify([edge.source, edge.target]);
  const isLit = (item) => (item.source ? lit.has(item.source) && lit.has(item.target) : lit.has(item.id));

  function element(id, { x, y, classes = "", ...data }) {
    return {
      data: { ...data, id },
      position: x === undefined ? undefined : { x, y },
      classes: isLit(data) ? `${classes} lit` : classes,
    };
  }

  // Shows the edges at or above a level, and their nodes. Whatever stays does not move.
  function cut(at) {
    // The allowance is for logarithms, whose last digit may differ from the server's.
    const level = at - 1e-14;
    const wanted = new Map();
    const want = (id) => {
      if (id === undefined || wanted.has(id)) return;
      want(nodes.get(id).parent);
      wanted.set(id, nodes.get(id));
    };
    for (const node of nodes.values()) if (node.level >= level) want(node.id);
    for (const [id, edge] of edges) {
      if (edge.level < level) continue;
      want(edge.source);
      want(edge.target);
      wanted.set(id, edge);
    }
    cy.batch(() => {
      cy.remove(cy.elements().filter((each) => !wanted.has(each.id())));
      const missing = [...wanted].filter(([id]) => !cy.hasElementWithId(id));
      cy.add(missing.map(([id, item]) => element(id, item)));
    });
    cy.renderer().textureOnViewport = wanted.size > TEXTURE_FROM_EDGES;
  }

  function show(scene) {
    // The same networks again, with new statistics, keep the user's zoom and dragged nodes.
    const next = JSON.stringify([scene.nodes, scene.edges]);
    if (next === arrangement) return cut(scene.cut);
    if (!arrangement) cy.style(scene.style);
    arrangement = next;
    const before = new Map([...nodes, ...edges]);
    nodes = new Map(scene.nodes.map((node) => [node.id, node]));
    edges = new Map(scene.edges.map((edge) => [edgeId(edge), edge]));
    // Making an element costs far more than moving or restyling one, so those that stay are kept.
    const itemOf = (each) => nodes.get(each.id()) ?? edges.get(each.id());
    const looks = (item) => JSON.stringify({ ...item, x: 0, y: 0 });
    cy.batch(() => {
      cy.remove(cy.elements().filter((each) => !itemOf(each) || itemOf(each).parent !== each.data("parent")));
      for (const each of cy.elements()) {
        if (looks(before.get(each.id())) === looks(itemOf(each))) continue;
        const { data, classes } = element(each.id(), itemOf(each));
        each.data(data).classes(classes);
      }
      cy.nodes().positions((node) => {
        const { x, y } = nodes.get(node.id());
        return x !== undefined && { x, y };
      });
      cut(scene.cut);
    });
    if (!scene.extent) return fit();
    const [x1, y1, x2, y2] = scene.extent;
    look({ x1, y1, x2, y2 }, Math.min(cy.width() / (x2 - x1), cy.height() / (y2 - y1)));
  }

  function look({ x1, y1, x2, y2 }, zoom) {
    const pan = { x: (cy.width() - zoom * (x1 + x2)) / 2, y: (cy.height() - zoom * (y1 + y2)) / 2 };
    cy.viewport({ zoom, pan });
  }

  function frame(elements) {
    if (elements.empty()) return;
    const box = elements.boundingBox();
    look(box, Math.min((cy.width() - 2 * MARGIN) / box.w, (cy.height() - 2 * MARGIN) / box.h, LARGEST_FIT));
  }

  function fit() {
    frame(cy.nodes());
    fitted = true;
  }

  function zoom(factor) {
    if (factor === "fit") return fit();
    const middle = { x: cy.width() / 2, y: cy.height() / 2 };
    cy.zoom({ level: cy.zoom() * factor, renderedPosition: middle });
  }

  // Lights these nodes and the edges among them, and with `reveal` brings them into view.
  function highlight(ids, reveal) {
    lit = new Set(ids);
    const chosen = cy.elements().filter((each) => isLit(each.data()));
    cy.batch(() => {
      cy.elements(".lit").difference(chosen).removeClass("lit");
      chosen.addClass("lit");
    });
    if (reveal) frame(chosen.nodes().closedNeighborhood().nodes());
  }

  cy.minZoom(0.02).maxZoom(4).autounselectify(true).boxSelectionEnabled(false);
  cy.on("viewport", () => (fitted = false));
  cy.on("resize", () => fitted && !cy.destroyed() && fit());
  cy.on("dragfree", "node", ({ target }) => {
    for (const node of target.union(target.descendants())) {
      if (node.isChildless()) Object.assign(nodes.get(node.id()), node.position());
    }
  });
  cy.on("mouseover mouseout", "*", ({ type, target }) => {
    const over = type === "mouseover";
    cy.container().title = over ? (target.data("tip") ?? "") : "";
    cy.container().style.cursor = over ? "pointer" : "";
  });
  cy.on("tap", ({ target }) => {
    if (target === cy) return onSelect(null, null);
    const { select } = target.data();
    if (select) return onSelect(select.pick, select.of);
    if (target.isNode()) return onSelect("node", [target.id()]);
    onSelect("edge", [target.source().id(), target.target().id()]);
  });

  // How the network is arranged, as a saved view keeps it, and a small picture of that.
  function snapshot() {
    const { x1, y1, x2, y2 } = cy.extent();
    const placed = [...nodes.values()].filter(({ x }) => x !== undefined);
    return {
      positions: Object.fromEntries(placed.map(({ id, x, y }) => [id, [x, y]])),
      extent: fitted ? null : [x1, y1, x2, y2],
      thumbnail: cy.png({ output: "base64", bg: "white", maxWidth: 580 }),
    };
  }

  return { show, cut, highlight, zoom, snapshot };
};

// dash-cytoscape supplies the library, but copies every added element back into React, which then
// adds it again. So its instance is replaced with a plain one. `_cyreg` is private to Cytoscape.
OncoWeave.plainCytoscape = (container) => (window.cy = new container._cyreg.cy.constructor({ container }));

// dash-cytoscape also passes on Cytoscape's own default, which Cytoscape then warns is custom.
console.warn = new Proxy(console.warn, {
  apply: (warn, _, words) => /^You have set a custom wheel/.test(words[0]) || warn(...words),
});
