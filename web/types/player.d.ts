// What the player's bundle takes in besides JavaScript. tools/xtask/src/player.rs supplies them.

declare module "*.html" {
  const text: string;
  export default text;
}

declare module "*.css" {
  const text: string;
  export default text;
}

/** The module that wasm-bindgen writes from web/player/src/page.rs. */
declare module "runaway-web-player" {
  export default function start(options: {
    module_or_path: Promise<WebAssembly.Module> | Uint8Array;
  }): Promise<{ memory: WebAssembly.Memory }>;
  export function install(host: object, language: string, catalogues: string[]): void;
  export function word(key: string): string;
  export function speedLabel(speed: number): string;

  /** Its left, top, width and height, in CSS pixels from the picture's corner. */
  export type Rect = [number, number, number, number];
  export type Face = "bubble" | "title" | "name" | "value" | "button" | "label";

  export interface Typesetter {
    measure(words: string, face: Face, size: number, width: number): Float32Array;
  }

  export interface Plate {
    rect: Rect;
    radius: number;
    words: string;
    face: Face;
    size: number;
    width: number;
    colour?: string;
  }

  export interface Control {
    kind: "button" | "choice" | "field" | "submit";
    /** Among those of its kind. */
    index: number;
    plate: Plate;
  }

  export interface Question {
    /** Another for each question of a run. */
    number: number;
    text: string;
    isNumber: boolean;
  }

  export interface Chart {
    rect: Rect;
    /** The data of an SVG path. */
    axes: string;
    /** Each is such data, and a colour. */
    lines: [string, string][];
    labels: Plate[];
  }

  export interface Captions {
    plates: Plate[];
    /** The bubbles' tails, as the data of an SVG path. */
    tails: string;
    /** The title and the bubbles, for a screen reader. */
    spoken: string[];
    scores: string[];
    question: Question | null;
    controls: Control[];
    chart: Chart | null;
    /** Where it is, and whether it is pressed. */
    pointer: [number, number, boolean] | null;
  }

  export interface Figure {
    name: string;
    rect: Rect;
  }

  export interface GameKey {
    name: string;
    label: string;
    spoken: string;
  }

  export interface Status {
    /** It is empty if the project could not be opened. */
    state: "loading" | "empty" | "stopped" | "playing" | "paused" | "over";
    name: string | null;
    canRun: boolean;
    seconds: number;
    /** Of the timeline, which grows while a run has no known end. */
    length: number;
    /** In words. */
    time: string;
    keys: GameKey[];
    /** Whether a character can be steered. */
    hasStick: boolean;
    /** Whether anything that its player does can change it. */
    isGame: boolean;
    hasTakenCamera: boolean;
    troubles: string[];
  }

  export class Page {
    constructor(host: object, source: string, isFile: boolean, seed: string, repaint: () => void);
    free(): void;
    useGraphics(gl: WebGL2RenderingContext | undefined): void;
    receive(): void;
    pixels(shown: number): number;
    paint(seconds: number, width: number, height: number): boolean;
    /** A `Status`, as JSON. */
    status(): string;
    /** `Captions`, as JSON. */
    captions(width: number, height: number, keepClear: Float32Array, setter: Typesetter): string;
    /** Each `Figure`, as JSON. */
    figures(width: number, height: number): string;
    playOrPause(): void;
    restart(): void;
    seek(seconds: number): void;
    setSpeed(speed: number): void;
    setLoop(loops: boolean): void;
    mute(isMuted: boolean): void;
    press(typed: string, place: string): boolean;
    stick(x: number, y: number): void;
    release(place?: string): void;
    click(x: number, y: number): void;
    point(x?: number, y?: number): void;
    hold(isDown: boolean): boolean;
    button(index: number): void;
    choose(index: number): void;
    answer(typed: string): string | undefined;
    turn(x: number, y: number): void;
    pan(x: number, y: number): void;
    approach(factor: number): void;
    navigate(way: string): void;
    returnToStory(): void;
    showEverything(): void;
    describe(): string[];
    text(): string;
    fileName(): string;
    sample(): string;
    stats(): string;
  }
}
