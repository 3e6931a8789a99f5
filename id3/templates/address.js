// Keeps the address bar and the cookie by which a reloaded tab finds its work again.
export default function ({ data, setTriggerValue }) {
  // Another name means that the server has lost track of this tab. The old address finds the work
  // again, or says that it is gone.
  if ((window.id3Tab ??= data.query.tab) !== data.query.tab) return location.reload();
  document.cookie = `${data.cookie}; path=/; max-age=604800; samesite=strict`;
  const search = `?${new URLSearchParams(data.query)}`;
  if (search !== location.search) history.replaceState(history.state, "", search);

  // After a break, Streamlit would show the old page as if all were well, until the next click.
  const app = document.querySelector("[data-test-connection-state]");
  window.id3Watch?.disconnect();
  window.id3Watch = new MutationObserver(() => {
    if (app.dataset.testConnectionState === "CONNECTED") setTriggerValue("back", Date.now());
  });
  window.id3Watch.observe(app, { attributeFilter: ["data-test-connection-state"] });
}
