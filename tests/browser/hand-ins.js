// A class's answers to the lesson on repeat, for the tests, the benchmark and the manual's pictures.

const SIDE = ["ada.move(forward, 1)", "ada.yaw(90)"];
const square = (count, degrees) => [
  `repeat ${count}:`,
  "    ada.move(forward, 1)",
  `    ada.yaw(${degrees})`,
];
/** Each is handed in twice. A third of them are right, and the last five cannot be run to an end. */
const SCRIPTS = [
  square(4, 90),
  square(4, 90),
  square(4, -90),
  square(3, 90),
  square(4, 90),
  [...SIDE, ...SIDE, ...SIDE, ...SIDE],
  square(4, -90),
  square(4, 90),
  square(4, 45),
  square(4, 90),
  ["forever:", "    ada.yaw(90)"],
  ["n = 0", "while n < 1:", "    m = n", "    m += 1"],
  ["ada.fly()"],
  ["wait(1 / 0)"],
  undefined,
];

/** Thirty files, by their names. */
export function handIns(lesson) {
  const files = [...SCRIPTS, ...SCRIPTS].map((script, index) => {
    const student = `Student ${String(index + 1).padStart(2, "0")}`;
    const program = ["add ada = humanoid()", ...(script ?? [])];
    const whole = JSON.stringify({ format: 1, name: "Do it again", program, lesson, student });
    return [`${student}.runaway`, script ? whole : whole.slice(0, 60)];
  });
  return Object.fromEntries(files);
}
