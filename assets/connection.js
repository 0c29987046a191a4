// Says so when the server is gone or a request fails. Left alone, the page would just stop moving.
(() => {
  // The statuses of callbacks/guard.py and callbacks/faults.py, whose text is meant for users.
  const EXPLAINED = [401, 403, 422, 500, 507];
  // A proxy's, when the server behind it is down.
  const UNREACHABLE = [502, 503, 504];
  const GONE = "OncoWeave cannot be reached. What was stored is safe; reload when it runs again.";

  function show(text) {
    let line = document.getElementById("trouble");
    if (!line) {
      line = document.body.appendChild(document.createElement("div"));
      Object.assign(line, { id: "trouble", className: "notice error", role: "alert" });
      line.append(document.createElement("span"));
      const actions = { Reload: () => location.reload(), Close: () => line.remove() };
      for (const [textContent, onclick] of Object.entries(actions)) {
        line.append(Object.assign(document.createElement("button"), { textContent, onclick }));
      }
    }
    line.firstChild.textContent = text;
  }

  const fetch = window.fetch;
  window.fetch = async (...request) => {
    try {
      const response = await fetch(...request);
      const line = document.getElementById("trouble");
      if (UNREACHABLE.includes(response.status)) show(GONE);
      else if (EXPLAINED.includes(response.status)) show(await response.clone().text());
      else if (line?.firstChild.textContent === GONE) line.remove();
      return response;
    } catch (error) {
      if (error.name !== "AbortError") show(GONE);
      throw error;
    }
  };
})();
