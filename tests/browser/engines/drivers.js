// Starts WebKit or Firefox with a display and speakers of its own, under its WebDriver server.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Builder } from "selenium-webdriver";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { until } from "../harness.js";

/** Compiled shaders, and the lists of fonts and codecs, are kept from run to run. */
const CACHE = resolve("target/engine-cache");

/** `cargo xtask` finds the programs, and names them in these variables. */
export const ENGINES = {
  WebKit: {
    server: process.env.WEBKIT_DRIVER,
    // With no binary named, the server starts its own MiniBrowser.
    capabilities: { browserName: "MiniBrowser" },
  },
  Firefox: {
    server: process.env.GECKODRIVER,
    capabilities: {
      browserName: "firefox",
      "moz:firefoxOptions": {
        binary: process.env.FIREFOX,
        prefs: {
          "webgl.force-enabled": true,
          "dom.w3c_touch_events.enabled": 1,
          // As for a user. Automation would let sound start with no press.
          "media.autoplay.default": 1,
          "media.autoplay.block-webaudio": true,
        },
      },
    },
  },
};

/** Gives the driver, a folder for files, and a function that ends all that was started. */
export async function startEngine({ server, capabilities }) {
  const folder = mkdtempSync(join(tmpdir(), "runaway-"));
  const env = {
    ...process.env,
    HOME: folder,
    XDG_CACHE_HOME: CACHE,
    XDG_RUNTIME_DIR: folder,
    GDK_BACKEND: "x11",
  };
  const children = [];
  const start = (program, options, output = "ignore") => {
    children.push(spawn(program, options, { env, stdio: ["ignore", output, "ignore"] }));
    return children.at(-1);
  };
  const stop = async () => {
    for (const child of children.reverse()) if (child.kill()) await once(child, "exit");
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  try {
    const screen = ["-screen", "0", "1366x900x24"];
    const display = start("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", ...screen], "pipe");
    const number = await until(() => display.stdout.read(), "Xvfb starts");
    env.DISPLAY = `:${String(number).trim()}`;

    // With no sound card, Firefox never starts an AudioContext.
    const socket = join(folder, "speakers");
    const modules = ["module-null-sink", `module-native-protocol-unix socket=${socket}`];
    start("pulseaudio", ["-n", "--exit-idle-time=-1", ...modules.map((name) => `--load=${name}`)]);
    await until(() => existsSync(socket), "PulseAudio starts");
    env.PULSE_SERVER = `unix:${socket}`;

    const port = await findFreePort("127.0.0.1");
    const address = `http://127.0.0.1:${port}`;
    start(server, ["--host=127.0.0.1", `--port=${port}`]);
    await until(() => fetch(`${address}/status`).catch(() => false), `${server} starts`);
    const driver = await new Builder().usingServer(address).withCapabilities(capabilities).build();
    await driver.manage().window().setRect({ x: 0, y: 0, width: 1366, height: 860 });
    return { driver, folder, close: () => driver.quit().finally(stop) };
  } catch (error) {
    await stop();
    throw error;
  }
}
