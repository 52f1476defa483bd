// The bar under the picture, the buttons over it, and the notice above it.

import { word } from "runaway-web-player";
import { element } from "../../js/cover.js";
import { setAttribute, setText } from "./dom.js";

/** @import { Page, Status } from "runaway-web-player" */
/** @import { Act } from "./player.js" */

/**
 * Gives what shows a status.
 * @param {Act} act
 * @param {(page: Page) => void} seeInside
 */
export function connectControls(act, seeInside) {
  connectSound(act);
  connectFullScreen();
  element("inside").onclick = () => act(seeInside);
  const views = [connectPlaying(act), connectTimeline(act), connectNotice()];
  /** @param {Status} status */
  return (status) => {
    for (const show of views) show(status);
    const name = status.name || "Runaway";
    setText(element("name"), name);
    if (document.title !== name) document.title = name;
  };
}

/**
 * For a button that has two icons and two names.
 * @param {HTMLElement} button
 * @param {boolean} isActive
 * @param {string} key
 */
function toggle(button, isActive, key) {
  button.classList.toggle("active", isActive);
  setAttribute(button, "aria-label", word(key));
  setAttribute(button, "title", word(key));
}

/** @param {Act} act */
function connectPlaying(act) {
  const giveStageKeys = () => element("stage").focus({ preventScroll: true });
  /** @type {Status | undefined} */
  let last;
  element("play").onclick = () => act((page) => page.playOrPause());
  element("restart").onclick = () => act((page) => page.restart());
  element("begin").onclick = () => {
    act((page) => page.playOrPause());
    giveStageKeys();
  };
  element("story").onclick = () => {
    act((page) => page.returnToStory());
    giveStageKeys();
  };
  // A game has the keyboard when it is played, and keeps it through a click on any other button.
  element("bar").addEventListener("click", ({ target, detail }) => {
    const button = /** @type {Element} */ (target).closest("button")?.id;
    const starts = button === "restart" || (button === "play" && last?.state !== "playing");
    if (last?.isGame && (starts || (button && detail > 0))) giveStageKeys();
  });

  /** @param {Status} status */
  return (status) => {
    const { state, canRun } = status;
    const isPlaying = state === "playing";
    toggle(element("play"), isPlaying, isPlaying ? "play-pause" : "play-play");
    // Play stays in reach of a project that cannot run, since it fetches what is missing again.
    element("play").toggleAttribute("disabled", state === "empty");
    for (const id of ["restart", "timeline"]) element(id).toggleAttribute("disabled", !canRun);
    element("begin").hidden = state !== "stopped" || !canRun;
    element("story").hidden = !status.hasTakenCamera;
    const isFinished = state === "over" && !status.troubles.length;
    setText(element("ending"), isFinished ? word("monitor-finished") : "");
    last = status;
  };
}

/** @param {Act} act */
function connectTimeline(act) {
  const timeline = /** @type {HTMLInputElement} */ (element("timeline"));
  /** It stays as it is during a drag, though reaching the end of an endless run makes it grow. */
  let length = 1;
  let isDragged = false;
  timeline.oninput = () => act((page) => page.seek((timeline.valueAsNumber / 100) * length));
  timeline.onpointerdown = () => (isDragged = true);
  for (const type of ["pointerup", "pointercancel", "blur"]) {
    addEventListener(type, () => {
      if (isDragged) act(() => (isDragged = false));
    });
  }

  /** @param {Status} status */
  return (status) => {
    setText(element("time"), status.time);
    // A screen reader would read out every tenth of a second.
    if (status.state !== "playing" || document.activeElement !== timeline) {
      setAttribute(timeline, "aria-valuetext", status.time);
    }
    if (isDragged) return;
    length = status.length;
    timeline.valueAsNumber = (status.seconds / length) * 100;
  };
}

function connectNotice() {
  /** @type {string | undefined} */
  let troubles;
  element("dismiss").onclick = () => {
    element("notice").hidden = true;
    element("stage").focus();
  };
  element("player").addEventListener("opened", () => (troubles = undefined));

  /** @param {Status} status */
  return (status) => {
    const now = status.troubles.join("\n");
    if (now === troubles) return;
    troubles = now;
    element("notice").hidden = !troubles;
    // With no project, there would be nothing left to see.
    element("dismiss").hidden = !status.canRun;
    element("trouble").textContent = troubles;
  };
}

/** @param {Act} act */
function connectSound(act) {
  const button = element("sound");
  const apply = () => {
    const isOn = button.classList.contains("active");
    button.setAttribute("aria-pressed", String(isOn));
    act((page) => page.mute(!isOn));
  };
  button.classList.add("active");
  button.onclick = () => {
    button.classList.toggle("active");
    apply();
  };
  element("player").addEventListener("opened", apply);
}

function connectFullScreen() {
  const button = element("full");
  const show = () => {
    const isFull = Boolean(document.fullscreenElement);
    toggle(button, isFull, isFull ? "stage-leave-full" : "stage-full");
  };
  // An iPhone has none, and nor has a frame that is not allowed it.
  button.hidden = !document.fullscreenEnabled;
  button.onclick = () => {
    const change = document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
    change.catch(console.error);
  };
  document.addEventListener("fullscreenchange", show);
  show();
}
