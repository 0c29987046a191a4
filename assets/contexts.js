// The logarithmic p-value slider: its position is −log10 p. The counts come from the server.
((window.OncoWeave ??= {}).sliders ??= {}).p_value = {
  toSetting: (position) => Number((10 ** -position).toPrecision(2)),
  format: (p) => (p < 1e-4 ? p.toExponential() : String(p)),
  parse: (number) => (number > 0 && number <= 1 ? number : null),
  level: (p) => -Math.log10(p),
  count({ steps }, p) {
    const last = steps.p_value.findLastIndex((each) => each <= p);
    const counted = (counts, noun) => {
      const count = counts[last] ?? 0;
      return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
    };
    const text = `${counted(steps.contexts, "context")}, ${counted(steps.edges, "edge")}`;
    document.getElementById("count-contexts").textContent = text;
  },
};
