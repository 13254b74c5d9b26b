// What the calculators of one page share: the address bar, and the news that the kernel is gone.

function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== null && value !== undefined && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.filter(Boolean));
  return node;
}

// Storage throws where the reader has blocked it, or when it is full.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// In JupyterLab the address bar is not ours to write.
const ownsAddress = "voila" in document.body.dataset;

// Switches and house rules belong to the whole page, and `own.js` writes those.
function writeLink(spec, fields) {
  if (!ownsAddress || spec.edits) return;
  const query = new URLSearchParams(location.search);
  for (const key of [...query.keys()]) if (key === "v" || key.startsWith(`${spec.name}.`)) query.delete(key);
  for (const { control, get } of fields) {
    if (control.kind !== "upload" && get() !== control.default) query.set(control.key, get());
  }
  const search = String(query) ? `?v=${spec.version}&${query}` : "";
  if (search !== location.search) history.replaceState(history.state, "", location.pathname + search + location.hash);
}

function textsInLink(spec) {
  const query = new URLSearchParams(location.search);
  return Object.fromEntries(spec.controls.map((control) => [control.key, query.get(control.key) ?? control.default]));
}

function showConnection(lost) {
  document.querySelector(".wm-lost")?.remove();
  document.body.toggleAttribute("data-wm-lost", lost);
  if (lost) {
    const reload = () => {
      document.dispatchEvent(new Event("wm:save"));
      location.reload();
    };
    const offer = element("button", { type: "button", class: "wm-button", onclick: reload }, "Reload");
    const news = element("span", {}, "The connection to the book is lost. Reloading keeps your inputs.");
    document.body.append(element("div", { class: "wm-lost", role: "alert" }, news, offer));
  }
  document.dispatchEvent(new Event("wm:connection"));
}

const isLost = () => document.body.hasAttribute("data-wm-lost");

// A network can fall silent without closing the socket, so ask the server whether the kernel is still there.
async function probe(kernel) {
  if (!ownsAddress || !kernel) return;
  const address = `${kernel.serverSettings.baseUrl}api/kernels/${kernel.id}`;
  const found = await fetch(address, { signal: AbortSignal.timeout(5000) }).catch(() => null);
  if (!found?.ok !== isLost() && (!found?.ok || kernel.connectionStatus === "connected")) showConnection(!found?.ok);
}

function watchConnection(kernel) {
  if (!ownsAddress || !kernel || "wmWatched" in document.body.dataset) return;
  document.body.dataset.wmWatched = "";
  const gone = () => kernel.isDisposed || kernel.connectionStatus !== "connected";
  // Leaving the page closes the socket too; the pause keeps the notice from flashing then.
  const check = () => setTimeout(() => gone() !== isLost() && showConnection(gone()), 800);
  kernel.connectionStatusChanged.connect(check);
  kernel.disposed.connect(check);
  for (const event of ["offline", "online"]) addEventListener(event, () => probe(kernel));
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
