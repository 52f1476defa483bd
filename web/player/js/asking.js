// A program's question and its buttons, as a real form over the picture.

import { word } from "runaway-web-player";
import { element } from "../../js/cover.js";
import { showPlate } from "./captions.js";
import { matchChildren, place, setAttribute, setText } from "./dom.js";

/** @import { Captions, Status } from "runaway-web-player" */

/**
 * So soon after an answer or a game's key, a key or a click is taken for more of the same: it
 * neither answers a question nor pauses.
 */
const DEAF_MILLISECONDS = 500;

/**
 * Gives what shows the captions' controls.
 * @param {import("./player.js").Act} act
 */
export function connectAsking(act) {
  const stage = element("stage");
  const form = element("asking");
  const field = /** @type {HTMLInputElement} */ (element("answer"));
  let answered = -Infinity;
  /** @param {(page: import("runaway-web-player").Page) => void} give */
  const once = (give) => {
    if (performance.now() - answered < DEAF_MILLISECONDS) return;
    answered = performance.now();
    act(give);
  };
  /** @param {string} why */
  const refuse = (why) => {
    setText(element("refusal"), why);
    field.setAttribute("aria-invalid", String(why !== ""));
  };

  form.onsubmit = (event) => {
    event.preventDefault();
    once((page) => refuse(page.answer(field.value) ?? ""));
  };
  field.oninput = () => {
    answered = -Infinity;
    refuse("");
  };

  let played = -Infinity;
  stage.addEventListener("keydown", (event) => {
    const isSlip = event.key === "Enter" && performance.now() - answered < DEAF_MILLISECONDS;
    if (isSlip) event.stopPropagation();
    else played = performance.now();
  });

  /** Whether the focus is on one of these that is still showing. */
  const isInUse = () => {
    const focused = document.activeElement;
    return element("controls").contains(focused) && !focused?.closest("[hidden]");
  };

  /** @type {number | undefined} */
  let shown;
  let shownSeconds = 0;
  /** The question has not had the keyboard since it came, or since the run was last paused. */
  let wantsFocus = false;
  /**
   * @param {Captions} captions
   * @param {Status} status
   */
  return ({ question, controls }, { state, seconds }) => {
    const hadFocus = element("controls").contains(document.activeElement);
    /** @param {string} kind */
    const ofKind = (kind) => controls.filter((control) => control.kind === kind);
    for (const [kind, id] of Object.entries({ choice: "choices", button: "own-buttons" })) {
      const buttons = matchChildren(element(id), ofKind(kind), "button");
      for (const [button, { index, plate }] of buttons) {
        showPlate(button, plate);
        setAttribute(button, "type", "button");
        button.onclick = ({ detail }) => {
          if (kind === "choice") return once((page) => page.choose(index));
          act((page) => page.button(index));
          // A game keeps the keyboard through a click.
          if (detail > 0) stage.focus({ preventScroll: true });
        };
      }
    }
    const [typing] = ofKind("field");
    const [submit] = ofKind("submit");
    field.hidden = element("submit").hidden = element("refusal").hidden = !typing;
    if (typing) {
      place(field, typing.plate.rect);
      place(element("refusal"), typing.plate.rect);
      showPlate(element("submit"), submit.plate);
    }
    form.hidden = !question;

    if (question && (question.number !== shown || seconds < shownSeconds)) {
      const name = question.text || word("stage-answer");
      form.setAttribute("aria-label", name);
      field.setAttribute("aria-label", name);
      field.value = "";
      refuse("");
      wantsFocus = true;
    }
    wantsFocus ||= state !== "playing";
    const isCalm = typing || performance.now() - played > DEAF_MILLISECONDS;
    if (question && wantsFocus && state === "playing" && isCalm) {
      wantsFocus = false;
      const first = typing ? field : element("choices").querySelector("button");
      const isFree = hadFocus || !document.activeElement?.closest("dialog, #timeline");
      if (isFree) first?.focus({ preventScroll: true });
    } else if (hadFocus && !isInUse()) {
      stage.focus({ preventScroll: true });
    }
    shown = question?.number;
    shownSeconds = seconds;
  };
}
