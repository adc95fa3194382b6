// Says when the server cannot be heard, and when a Save or an upload has not arrived.
//
// The server gives such a button or uploader a new key as soon as it has been pressed. So what was
// sent is on its way for just as long as the old key is on the page.
//
// The rest of the page takes no taps meanwhile, since leaving a form would drop its Save. Nor does
// it between picking another form and its arrival, when they would go into the one that was left.
const PATIENCE = 3000, DEAD_LINE = 10000

function watch(words) {
  let socket, silentSince = 0, serverAnswers = true, sent = null, picking = false, switching = false
  const notice = Object.assign(document.createElement("div"), { className: "herdlens-connection", popover: "manual" })
  const [text, again, dismiss] = ["span", "button", "button"].map(tag => notice.appendChild(document.createElement(tag)))
  notice.role = "alert"
  again.textContent = words.again
  dismiss.textContent = words.dismiss

  const send = WebSocket.prototype.send
  WebSocket.prototype.send = function (message) {
    if (this !== socket) (socket = this).addEventListener("message", () => { silentSince = 0 })
    silentSince ||= Date.now()
    switching ||= picking
    picking = false
    queueMicrotask(show)
    return send.call(this, message)
  }

  const sender = () => sent && document.querySelector(`.${CSS.escape(sent.key)}`)
  const isSaving = () => Boolean(sender()) && !sent.files
  for (const type of ["pointerdown", "mousedown", "click", "keydown"]) addEventListener(type, event => {
    const focus = event.target.closest?.("[role=listbox]") ? document.activeElement : event.target
    const inSwitch = Boolean(focus.closest?.("[class*=st-key-switch_]"))
    const isOurs = event.key !== "Escape" && [notice, sender()].some(own => own?.contains(event.target))
    const isShortcut = event.ctrlKey || event.metaKey || event.key === "Tab" || event.key === "F5"
    if (!isOurs && !isShortcut && (isSaving() || (switching && !inSwitch))) {
      event.stopImmediatePropagation()
      event.preventDefault()
    } else if (type === "pointerdown" || type === "keydown") picking = inSwitch
  }, true)

  function remember(event, files) {
    const holder = event.target.closest?.("[class*=st-key-send_]")
    const key = holder && [...holder.classList].find(name => name.startsWith("st-key-send_"))
    const isUploader = holder?.querySelector("input[type=file]")
    if (key && (files ? files.length : !isUploader && event.target.closest("button:enabled")))
      sent = { key, at: Date.now(), files: files && [...files] }
  }
  addEventListener("click", event => remember(event), true)
  addEventListener("change", event => event.target.files && remember(event, event.target.files), true)
  addEventListener("drop", event => remember(event, event.dataTransfer.files), true)

  dismiss.onclick = () => { sent = null }
  again.onclick = () => {
    const input = sender()?.querySelector("input[type=file]")
    if (!input) return sender()?.querySelector("button")?.click()
    const files = new DataTransfer()
    sent.files.forEach(file => files.items.add(file))
    input.files = files.files
    input.dispatchEvent(new Event("change", { bubbles: true }))
  }

  const silence = () => (silentSince ? Date.now() - silentSince : 0)
  const isWorking = () => document.querySelector("[data-test-script-state=running]")
  async function ask() {
    // A server that is busy with a long run is silent too, but answers this.
    if (silence() > PATIENCE / 3) {
      const health = fetch(words.health, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE / 2) })
      serverAnswers = await health.then(answer => answer.ok, () => false)
      // A phone that has changed network leaves a line that would take minutes to time out.
      if (serverAnswers && !isWorking() && silence() > DEAD_LINE && socket.readyState === WebSocket.OPEN) {
        socket.close()
        socket.dispatchEvent(new CloseEvent("close"))
      }
    }
    setTimeout(ask, 500)
  }
  ask()

  function show() {
    if (!silentSince && !isWorking()) switching = false
    const closed = socket && socket.readyState !== WebSocket.OPEN
    const cut = closed || (silence() > PATIENCE && !(serverAnswers && isWorking()))
    // The page is drawn again after a cut, and the key is missing until that has finished.
    if (document.querySelector(".st-key-reading_files") || !(cut || sender() || isWorking())) sent = null
    const late = sender() && Date.now() - sent.at > PATIENCE
    const what = late ? (sent.files ? words.file : words.save) : ""
    const said = [cut ? words.cut : "", what, cut ? (late ? words.wait : words.kept) : ""].filter(Boolean).join(" ")
    if (text.textContent !== said) text.textContent = said
    again.hidden = dismiss.hidden = !late || cut
    document.body.classList.toggle("herdlens-unsent", Boolean(said))
    document.body.classList.toggle("herdlens-switching", switching)
    document.body.classList.toggle("herdlens-saving", isSaving())
    // An open window makes the rest of the page deaf to taps.
    const parent = document.querySelector("[role=dialog]") ?? document.body
    if (notice.parentElement !== parent) parent.append(notice)
    if (notice.inert || notice.ariaHidden !== "false") notice.inert = notice.ariaHidden = false
    notice.togglePopover?.(Boolean(said))
  }
  setInterval(show, 50)
}

export default function ({ data }) {
  window.herdlensConnection ??= (watch(data), true)
}
