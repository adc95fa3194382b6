const LONGEST_SIDE = 1280

export default function ({ parentElement, setTriggerValue }) {
  const [video, button, cameraApp] = ["video", "button", "input"].map(tag => parentElement.querySelector(tag))

  function send(picture, width, height) {
    const shrink = Math.max(1, width / LONGEST_SIDE, height / LONGEST_SIDE)
    const canvas = Object.assign(document.createElement("canvas"), { width: width / shrink, height: height / shrink })
    const drawing = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" })
    drawing.drawImage(picture, 0, 0, canvas.width, canvas.height)
    setTriggerValue("shot", canvas.toDataURL("image/jpeg", 0.92).split(",")[1])
  }

  // With no live picture, because the camera was refused or the page is not HTTPS, use the app.
  button.onclick = () => video.videoWidth ? send(video, video.videoWidth, video.videoHeight) : cameraApp.click()
  cameraApp.onchange = async () => {
    const picture = await createImageBitmap(cameraApp.files[0])
    cameraApp.value = ""
    send(picture, picture.width, picture.height)
  }

  // This function runs again after every shot, and the camera must stay as it is.
  video.starting ??= navigator.mediaDevices
    ?.getUserMedia({ video: { facingMode: "environment", width: LONGEST_SIDE } })
    .then(stream => Object.assign(video, { srcObject: stream, hidden: false }), () => {})
  return () => video.starting?.then(() => video.srcObject?.getTracks().forEach(track => track.stop()))
}
