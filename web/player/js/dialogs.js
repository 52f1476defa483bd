// The rarer controls, the scene in words, and the program of an exported page.

import { speedLabel, word } from "runaway-web-player";
import { element } from "../../js/cover.js";
import { download } from "../../js/files.js";
import { withText } from "./dom.js";

/** @import { Page } from "runaway-web-player" */
/** @import { Act } from "./player.js" */

export const ZOOM_FACTOR = 1.25;
const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];
/** @type {Record<string, string>} */
const HELP = { examine: "stage-examine-help", walk: "stage-walk-help", fly: "stage-fly-help" };

/** @param {string} id */
const dialog = (id) => /** @type {HTMLDialogElement} */ (element(id));

/** @param {Act} act */
export function connectOptions(act) {
  const loop = /** @type {HTMLInputElement} */ (element("loop"));
  const speed = /** @type {HTMLSelectElement} */ (element("speed"));
  const way = /** @type {HTMLSelectElement} */ (element("way"));
  for (const times of SPEEDS) {
    speed.add(new Option(speedLabel(times), String(times), times === 1, times === 1));
  }
  const showHelp = () => (element("help").textContent = word(HELP[way.value]));
  loop.onchange = () => act((page) => page.setLoop(loop.checked));
  speed.onchange = () => act((page) => page.setSpeed(Number(speed.value)));
  way.onchange = () => {
    act((page) => page.navigate(way.value));
    showHelp();
  };
  element("player").addEventListener("opened", () => {
    for (const id of ["options", "reading"]) dialog(id).close();
    loop.form?.reset();
    showHelp();
  });

  /** @param {(page: Page) => void} change */
  const closing = (change) => () => {
    dialog("options").close();
    element("stage").focus();
    act(change);
  };
  element("more").onclick = () => dialog("options").showModal();
  element("again").onclick = closing((page) => page.restart());
  element("everything").onclick = closing((page) => page.showEverything());
  element("describe").onclick = closing(describeScene);
  element("nearer").onclick = () => act((page) => page.approach(ZOOM_FACTOR));
  element("farther").onclick = () => act((page) => page.approach(1 / ZOOM_FACTOR));
  // A closing dialog gives the keyboard to its opener, but a game or a walk needs it on the stage.
  const giveKeysBack = () =>
    act((page) => {
      const { state, keys } = JSON.parse(page.status());
      if (way.value !== "examine" || (state === "playing" && keys.length)) element("stage").focus();
    });
  dialog("options").onclose = () => {
    if (!dialog("reading").open) giveKeysBack();
  };
  dialog("reading").onclose = giveKeysBack;
  for (const id of ["options", "reading"]) closeByButtonOrBackdrop(dialog(id));
}

/** @param {HTMLDialogElement} modal */
function closeByButtonOrBackdrop(modal) {
  modal.querySelector("header button")?.addEventListener("click", () => modal.close());
  // Enter on the checkbox would send the form.
  modal.onsubmit = (event) => event.preventDefault();
  modal.onclick = ({ target, detail }) => {
    // The second half of a double click on its opener lands on the backdrop.
    if (target === modal && detail < 2) modal.close();
  };
}

/**
 * @param {string} key Of its title.
 * @param {HTMLElement[]} passage
 */
function read(key, passage) {
  element("subject").textContent = word(key);
  element("passage").replaceChildren(...passage);
  dialog("reading").showModal();
}

/** @param {Page} page */
export function describeScene(page) {
  const paragraphs = page.describe().map((words) => withText("p", words));
  read("order-describe", paragraphs);
}

/**
 * An exported page has no editor, so it offers the project's file.
 * @param {Page} page
 * @param {string} project
 */
export function showProgram(page, project) {
  const name = page.fileName();
  const save = withText("button", word("order-save-file"));
  Object.assign(save, { type: "button", onclick: () => download(name, project) });
  const advice = withText("p", word("player-to-change"));
  read("order-see-inside", [advice, save, withText("pre", page.text())]);
}
