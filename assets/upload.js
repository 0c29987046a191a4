// The Data page in the browser: streaming files to the server, and reporting button clicks.
(() => {
  const zone = () => document.querySelector(".drop-zone");
  let sending = false;
  let refusals = [];

  function say(text, progress) {
    const status = document.getElementById("upload-status");
    if (!status) return;
    status.replaceChildren(text);
    status.classList.toggle("trouble", progress === undefined);
    if (progress === undefined) return;
    const bar = status.appendChild(document.createElement("progress"));
    if (progress !== null) bar.value = progress;
  }

  // The browser reads the file from disk as it sends, so its size does not matter to the tab.
  function put(file, dataset, onProgress) {
    return new Promise((resolve, reject) => {
      const request = new XMLHttpRequest();
      request.open("PUT", `uploads?${new URLSearchParams({ name: file.name, dataset })}`);
      request.upload.onprogress = (event) => onProgress(event.loaded);
      request.onload = () =>
        request.status === 200
          ? resolve(JSON.parse(request.responseText).dataset)
          : reject(new Error(request.responseText));
      request.onerror = () =>
        reject(new Error("It could not be sent. Check that it is a file and that OncoWeave is running."));
      request.send(file);
    });
  }

  async function upload(files) {
    if (sending || !files.length) return;
    const limit = Number(zone().dataset.maxBytes);
    const large = files.find((file) => file.size > limit);
    if (large) return say(`${large.name} is more than the limit of ${limit / 1e9} GB.`);

    sending = true;
    const { address } = window.OncoWeave;
    const start = address.current();
    const total = files.reduce((sum, file) => sum + file.size, 1);
    const problems = [];
    let dataset = zone().dataset.dataset;
    let sent = 0;
    for (const file of files) {
      const show = (loaded) => say(`Sending ${file.name}`, (sent + loaded) / total);
      show(0);
      try {
        dataset = await put(file, dataset, show);
      } catch (error) {
        problems.push(`${file.name}: ${error.message}`);
      }
      sent += file.size;
    }
    sending = false;
    if (problems.length === files.length) return say(problems.join(" "));
    if (address.current() !== start) return;
    say("Reading your files", null);
    refusals = problems;
    address.go(`/?dataset=${dataset}`);
  }

  // Each drawing of the page brings a new, empty slot for the file input.
  new MutationObserver(() => {
    const slot = document.querySelector(".file-slot:empty");
    if (!slot) return;
    const input = document.createElement("input");
    Object.assign(input, { id: "file-input", type: "file", multiple: true, className: "unseen" });
    input.addEventListener("change", () => {
      upload([...input.files]);
      input.value = "";
    });
    slot.append(input);
    if (refusals.length) say(refusals.splice(0).join(" "));
  }).observe(document.documentElement, { childList: true, subtree: true });

  // A file may be dropped anywhere on the page. Left alone, the browser would navigate to it.
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      zone()?.classList.toggle("dragging", type === "dragover");
      if (type === "drop" && zone()) upload([...event.dataTransfer.files]);
    });
  }
  window.addEventListener("beforeunload", (event) => sending && event.preventDefault());

  document.addEventListener("click", (event) => {
    const button = event.target.closest(".data-page [data-action]");
    if (!button) return;
    const click = JSON.parse(button.dataset.action);
    if (click.confirm && !window.confirm(click.confirm)) return;
    window.dash_clientside.set_props("data-action", { data: { ...click, at: Date.now() } });
  });
})();
