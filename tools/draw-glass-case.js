// Draws the manual's diagram of yaw, pitch and roll. The figure is turned by the product's own rule,
// Ry(yaw) · Rx(pitch) · Rz(roll), where Y is up, Z is forward and X is the figure's left.

const PANEL = { width: 330, height: 350 };
const PIXELS_PER_METRE = 92;
const DEGREES = 35;
/** The figure is seen from in front, from its right and from above. */
const VIEW = { yaw: 28, pitch: 18 };
const CASE = { centre: [0, 0.05, 0], size: [1.5, 1.9, 1.3] };
const INK = "#1b2236";

/** Boxes, in metres from the pivot. Each comes after those that it can hide. */
const FIGURE = [
  { centre: [0.12, -0.5, 0], size: [0.18, 0.6, 0.2], hsl: [220, 45, 45] },
  { centre: [-0.12, -0.5, 0], size: [0.18, 0.6, 0.2], hsl: [220, 45, 45] },
  { centre: [0.3, 0.09, 0], size: [0.13, 0.54, 0.15], hsl: [28, 55, 64] },
  { centre: [0, 0.08, 0], size: [0.44, 0.56, 0.24], hsl: [20, 90, 60] },
  { centre: [-0.3, 0.09, 0], size: [0.13, 0.54, 0.15], hsl: [28, 55, 64] },
  { centre: [0, 0.57, 0], size: [0.38, 0.38, 0.34], hsl: [28, 55, 64] },
  { centre: [0.09, 0.62, 0.175], size: [0.05, 0.07, 0.01], hsl: [0, 0, 10] },
  { centre: [-0.09, 0.62, 0.175], size: [0.05, 0.07, 0.01], hsl: [0, 0, 10] },
  { centre: [0, 0.48, 0.175], size: [0.16, 0.03, 0.01], hsl: [0, 50, 25] },
];

/**
 * `axis` counts X, Y and Z from 0. The arrow goes round it, `along` metres from the pivot, starting
 * at the angle `from`. The colours are those of the axes on the stage.
 */
const TURNS = {
  yaw: { axis: 1, along: 1.2, from: -130, colour: "#16a34a" },
  pitch: { axis: 0, along: -1.3, from: -90, colour: "#dc2626" },
  roll: { axis: 2, along: 1.7, from: -20, colour: "#2563eb" },
};
const CAPTIONS = {
  yaw: "The whole case turns to the figure’s left.",
  pitch: "The figure tips forward. The case stays.",
  roll: "The figure tips to its right. The case stays.",
};

/** Turns a point about an axis, by the right-hand rule. */
function turn(point, axis, degrees) {
  const radians = (degrees * Math.PI) / 180;
  const [first, second] = [(axis + 1) % 3, (axis + 2) % 3];
  return point
    .with(first, point[first] * Math.cos(radians) - point[second] * Math.sin(radians))
    .with(second, point[first] * Math.sin(radians) + point[second] * Math.cos(radians));
}

const posed = (point, { yaw = 0, pitch = 0, roll = 0 }) =>
  turn(turn(turn(point, 2, roll), 0, pitch), 1, yaw);
const viewed = (point) => turn(turn(point, 1, VIEW.yaw), 0, VIEW.pitch);
const onAxis = (axis, metres) => [0, 0, 0].with(axis, metres);

function onPage(point) {
  const [x, y] = viewed(point);
  return [PANEL.width / 2 + x * PIXELS_PER_METRE, 185 - y * PIXELS_PER_METRE].map((pixels) =>
    pixels.toFixed(1),
  );
}

const points = (corners) => corners.map(onPage).join(" ");

/** The six faces of a turned box, each with its corners, and its normal as the reader sees it. */
function faces({ centre, size }, angles) {
  return [0, 1, 2].flatMap((axis) =>
    [-1, 1].map((side) => {
      const corners = [0, 1, 2, 3].map((corner) => {
        const signs = onAxis(axis, side)
          .with((axis + 1) % 3, corner < 2 ? -1 : 1)
          .with((axis + 2) % 3, corner % 3 === 0 ? -1 : 1);
        const place = centre.map((middle, index) => middle + (signs[index] * size[index]) / 2);
        return posed(place, angles);
      });
      return { corners, normal: viewed(posed(onAxis(axis, side), angles)) };
    }),
  );
}

const facesReader = ({ normal }) => normal[2] > 0;

function solid(box, angles) {
  const [hue, saturation, lightness] = box.hsl;
  return faces(box, angles)
    .filter(facesReader)
    .map(({ corners, normal }) => {
      const lit = Math.round(lightness + 9 * normal[0] + 10 * normal[1]);
      const fill = `hsl(${hue},${saturation}%,${lit}%)`;
      return `<polygon points="${points(corners)}" fill="${fill}" stroke="${INK}" stroke-width="0.7"/>`;
    });
}

const glass = ({ corners }) =>
  `<polygon points="${points(corners)}" fill="#7cc4f5" fill-opacity="0.12" stroke="#5f93b8"/>`;

function text([x, y], words, attributes = "") {
  return `<text x="${x}" y="${y}" ${attributes}>${words}</text>`;
}

function line(corners, colour, attributes) {
  return `<polyline points="${points(corners)}" fill="none" stroke="${colour}" ${attributes}/>`;
}

function arrow(corners, colour) {
  const [[fromX, fromY], [x, y]] = corners.slice(-2).map(onPage);
  const heading = ((Math.atan2(y - fromY, x - fromX) * 180) / Math.PI).toFixed(0);
  const place = `translate(${x} ${y}) rotate(${heading})`;
  const head = `<path d="M-3-7 11 0-3 7z" fill="${colour}" transform="${place}"/>`;
  return line(corners, colour, 'stroke-width="3.5"') + head;
}

/** The figure in its case, which has only its yaw. */
function scene(angles) {
  const panes = faces(CASE, { yaw: angles.yaw });
  return [
    ...panes.filter((pane) => !facesReader(pane)).map(glass),
    ...FIGURE.flatMap((box) => solid(box, angles)),
    ...panes.filter(facesReader).map(glass),
  ];
}

function captions(title, words, colour) {
  return [
    text([PANEL.width / 2, 34], title, `font-size="24" font-weight="bold" fill="${colour}"`),
    text([PANEL.width / 2, PANEL.height - 16], words),
  ];
}

function restPanel() {
  const floor = CASE.centre[1] - CASE.size[1] / 2;
  const way = (axis, from, to) => [from, to].map((metres) => onAxis(axis, metres).with(1, floor));
  return [
    ...scene({}),
    arrow(way(2, 0.25, 1.3), INK),
    text(onPage([0.55, floor - 0.12, 1.5]), "forward"),
    arrow(way(0, 0.35, 1.25), INK),
    text(onPage([1.5, floor + 0.15, 0]), "its left"),
    ...captions("At rest", "", INK),
  ];
}

function turnPanel([name, { axis, along, from, colour }]) {
  const start = onAxis(axis, along).with((axis + 1) % 3, 0.33);
  const arc = Array.from({ length: 26 }, (_, step) => turn(start, axis, from + step * 10));
  const ends = [-Math.sign(along) * 1.05, along * 1.12].map((metres) => onAxis(axis, metres));
  return [
    ...scene({ [name]: DEGREES }),
    line(ends, colour, 'stroke-width="2.5" stroke-dasharray="7 4"'),
    arrow(arc, colour),
    ...captions(`${name} ${DEGREES}°`, CAPTIONS[name], colour),
  ];
}

/** The diagram, as the text of an SVG file. */
export function drawGlassCase() {
  const panels = [restPanel(), ...Object.entries(TURNS).map(turnPanel)].map((shapes, index) => {
    const corner = [(index % 2) * PANEL.width, Math.floor(index / 2) * PANEL.height];
    return `<g transform="translate(${corner})">\n${shapes.join("\n")}\n</g>`;
  });
  const [width, height] = [2 * PANEL.width, 2 * PANEL.height];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"
font-family="sans-serif" font-size="15" text-anchor="middle" fill="${INK}" stroke-linejoin="round">
<title>Yaw, pitch and roll in the glass case</title>
<rect width="${width}" height="${height}" fill="#fff"/>
<path d="M${PANEL.width} 0V${height}M0 ${PANEL.height}H${width}" stroke="#d3d9e6"/>
${panels.join("\n")}
</svg>
`;
}
