// The slider for the likelihood of Bayesian edges, which must be above it.
((window.OncoWeave ??= {}).sliders ??= {}).likelihood = {
  toSetting: (position) => Number(position.toFixed(2)),
  format: (likelihood) => likelihood.toFixed(2),
  parse: (number) => (number >= 0 && number < 1 ? Number(number.toFixed(2)) : null),
  level: (likelihood) => likelihood + 1e-9,
  count({ steps }, likelihood) {
    const edges = steps.edges[steps.likelihood.findIndex((each) => each > likelihood + 1e-9)] ?? 0;
    document.getElementById("count-bayesian").textContent = `${edges.toLocaleString("en")} Bayesian edges`;
  },
};
