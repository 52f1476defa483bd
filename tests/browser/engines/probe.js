// Runs in the page before the editor does, and notes what WebDriver cannot see.

const probe = { errors: [], logged: [], isMadeAtPress: undefined, downloads: [], pickers: [] };
window.probe = probe;

addEventListener("error", ({ message }) => probe.errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => probe.errors.push(String(reason)));
addEventListener("securitypolicyviolation", (event) => probe.errors.push(event.violatedDirective));
const { error } = console;
console.error = (...said) => {
  probe.logged.push(said.join(" "));
  error(...said);
};

// With this script in it, the page does not match its hash, so the service worker cannot install.
// It would fetch the site again behind every visit, in vain. offline.test.js tests it.
ServiceWorkerContainer.prototype.register = () => new Promise(() => {});

// Software graphics would take most of the time, so the page is small, and is drawn only on demand.
window.devicePixelRatio = 0.5;
localStorage.setItem("runaway.quality", "fastest");
const gl = WebGL2RenderingContext.prototype;
for (const name of Object.keys(gl).filter((key) => /^(draw[AE]|blit|clear$)/.test(key))) {
  const draw = gl[name];
  gl[name] = function (...given) {
    if (probe.draws) draw.apply(this, given);
  };
}
probe.drawAll = async () => {
  probe.draws = true;
  // The stage keeps its picture until its size changes.
  for (const width of ["90%", ""]) {
    document.getElementById("editor").style.width = width;
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  }
};

// It listens to what goes to the speakers.
window.AudioContext = class extends AudioContext {
  constructor() {
    super();
    probe.isMadeAtPress = ["pointerup", "touchend", "keydown"].includes(window.event?.type);
    const analyser = new AnalyserNode(this, { fftSize: 32_768 });
    analyser.connect(this.destination);
    Object.defineProperty(this, "destination", { value: analyser });
    const samples = new Float32Array(analyser.fftSize);
    probe.level = () => {
      analyser.getFloatTimeDomainData(samples);
      return Math.max(...samples);
    };
  }
};

// No driver can answer the system's own dialogs, so none is opened.
const blobs = new Map();
const { createObjectURL } = URL;
URL.createObjectURL = (blob) => {
  const address = createObjectURL(blob);
  blobs.set(address, blob);
  return address;
};
HTMLAnchorElement.prototype.click = function () {
  const reader = new FileReader();
  reader.onload = () => probe.downloads.push({ name: this.download, address: reader.result });
  reader.readAsDataURL(blobs.get(this.href));
};
HTMLInputElement.prototype.click = function () {
  probe.pickers.push({ isInDocument: this.isConnected });
};
