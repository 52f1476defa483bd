// What a mouse, pen or finger does on the stage: being the program's pointer, clicking a
// character, and looking round.

import { element } from "../../js/cover.js";

const DEGREES_PER_PIXEL = 0.35;
/** A press that wanders no further than this is a click. */
const CLICK_PIXELS = 8;
const ZOOM_PER_PIXEL = 0.002;
/** For a wheel that counts in lines. */
const LINE_PIXELS = 40;

/** @typedef {{ x: number, y: number }} Point */

/**
 * @param {Point} one
 * @param {Point} other
 */
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/**
 * @param {import("./player.js").Act} act
 * @param {import("./player.js").Act} note As `act`, for what is not worth a frame by itself.
 */
export function connectPointer(act, note) {
  const stage = element("stage");
  /**
   * Where each pointer that is down was last followed to.
   * @type {Map<number, Point>}
   */
  const pointers = new Map();
  let isDrag = false;
  /**
   * In the view's own measure, which is 2 wide and 2 high, and runs upward.
   * @param {number} across
   * @param {number} down
   * @returns {[number, number]}
   */
  const inView = (across, down) => [
    (2 * across) / stage.clientWidth,
    (-2 * down) / stage.clientHeight,
  ];

  /** @param {Point} point */
  const onStage = ({ x, y }) => {
    const { left, top, width, height } = stage.getBoundingClientRect();
    return inView(x - left - width / 2, y - top - height / 2);
  };
  /**
   * The pointer whose press is the program's.
   * @type {number | undefined}
   */
  let playing;
  /** @param {PointerEvent} event */
  const letGo = ({ pointerId }) => {
    if (pointerId !== playing) return;
    playing = undefined;
    act((page) => page.hold(false));
  };

  stage.onpointerdown = (event) => {
    const { pointerId, x, y, button, shiftKey } = event;
    stage.setPointerCapture(pointerId);
    if (playing !== undefined) return;
    act((page) => {
      page.point(...onStage(event));
      if (button === 0 && !shiftKey && !pointers.size && page.hold(true)) playing = pointerId;
    });
    if (playing !== undefined) return;
    pointers.set(pointerId, { x, y });
    isDrag = pointers.size > 1;
  };
  stage.onpointerleave = () => playing === undefined && act((page) => page.point());
  stage.onpointermove = (event) => {
    const { pointerId, x, y } = event;
    if ((playing ?? pointerId) === pointerId) note((page) => page.point(...onStage(event)));
    const from = pointers.get(pointerId);
    if (!from || (!isDrag && distance(from, event) < CLICK_PIXELS)) return;
    isDrag = true;
    pointers.set(pointerId, { x, y });
    const across = x - from.x;
    const down = y - from.y;
    const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
    act((page) => {
      if (other) {
        page.pan(...inView(across / 2, down / 2));
        page.approach(Math.max(distance(event, other), 1) / Math.max(distance(from, other), 1));
      } else if (event.buttons !== 1 || event.shiftKey) {
        page.pan(...inView(across, down));
      } else {
        page.turn(across * DEGREES_PER_PIXEL, down * DEGREES_PER_PIXEL);
      }
    });
  };
  stage.onpointerup = (event) => {
    letGo(event);
    if (!pointers.delete(event.pointerId) || isDrag || event.button !== 0) return;
    act((page) => page.click(...onStage(event)));
  };
  stage.onpointercancel = (event) => {
    letGo(event);
    pointers.delete(event.pointerId);
  };
  stage.oncontextmenu = (event) => event.preventDefault();

  /** @param {WheelEvent} event */
  const zoom = (event) => {
    // In a frame, the wheel scrolls the page round it until the stage has been clicked.
    if (window !== top && !(document.hasFocus() && document.activeElement === stage)) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? LINE_PIXELS : 1);
    const bounded = Math.max(-500, Math.min(pixels, 500));
    act((page) => page.approach(Math.exp(-bounded * ZOOM_PER_PIXEL)));
  };
  stage.addEventListener("wheel", zoom, { passive: false });
}
