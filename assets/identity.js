// Tells the server which browser, tab and page load this is, and does what the server asks of it.
const token = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), b => b.toString(16).padStart(2, "0")).join("")

function thisTab() {
  // A duplicated tab gets a copy of this storage, so the token is only there while the tab is hidden.
  const tab = { tab: sessionStorage.herdlensTab ?? token(), load: token() }
  const keep = hidden => hidden ? (sessionStorage.herdlensTab = tab.tab) : delete sessionStorage.herdlensTab
  keep(document.hidden)
  addEventListener("pagehide", () => keep(true))
  addEventListener("pageshow", () => keep(document.hidden))
  document.addEventListener("visibilitychange", () => keep(document.hidden))
  return tab
}

export default function ({ data, setStateValue }) {
  let saved = window.herdlensBrowser ?? {}
  try { saved = JSON.parse(localStorage.herdlens) } catch {}
  try { window.herdlensTab ??= thisTab() } catch { window.herdlensTab = { tab: token(), load: token() } }
  // Earlier releases kept the farm's key here. Opening its link makes it a cookie.
  const { key = data.key, ...browser } = { visit: token(), ...saved, ...data.save }
  window.herdlensBrowser = browser
  try { localStorage.herdlens = JSON.stringify(browser) } catch {}
  if (key) location.replace(`?key=${encodeURIComponent(key)}`)
  else if (data.reload) location.reload()
  else if (!data.heard)
    setStateValue("saved", { ...browser, ...window.herdlensTab, width: innerWidth, at: Date.now() })
}
