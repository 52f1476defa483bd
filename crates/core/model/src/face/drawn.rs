//! Eyes, brows and a mouth, as thin layers that lie on a head.
//!
//! Each is drawn once when calm and once for each expression, and the differences are its motions.
//! A layer is straight from top to bottom, so a lid that is half shut is still in front of its eye.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use glass_case::Angles;
use serde_json::Value;

use super::Expression;
use crate::shapes::{Ink, Sculptor, circle, number, numbers, optional};
use crate::{Dye, Mesh};

/// Across an eye or a mouth.
const COLUMNS: usize = 11;
/// From one layer to the next, as a share of the feature's height.
const LAYER: f32 = 0.012;

/// How far the lids reach, as a multiple of the eye.
const RIM: f32 = 1.03;

/// Lids run from −1, at the bottom of the eye, to 1. The rest are shares of the feature's size.
#[derive(Clone, Copy)]
pub struct Muscles {
    pub upper_lid: f32,
    pub lower_lid: f32,
    /// Lowers the inner ends of the lids and the brows.
    frown: f32,
    eye_size: f32,
    iris_size: f32,
    /// To the character's left, and up.
    gaze: [f32; 2],
    brows: f32,
    /// Raises one brow, and pulls the mouth aside.
    doubt: f32,
    smile: f32,
    pub open: f32,
    mouth_width: f32,
    /// How much of the opening is the upper lip's.
    upper_lip: f32,
}

const CALM: Muscles = Muscles {
    upper_lid: 1.0,
    lower_lid: -1.0,
    frown: 0.0,
    eye_size: 1.0,
    iris_size: 1.0,
    gaze: [0.0; 2],
    brows: 0.0,
    doubt: 0.0,
    smile: f32::NAN,
    open: 0.0,
    mouth_width: 1.0,
    upper_lip: 0.25,
};

/// In the order of [`Expression`].
#[rustfmt::skip]
pub const FEELINGS: [Muscles; Expression::FEELINGS] = [
    Muscles { lower_lid: -0.62, brows: 0.16, smile: 0.85, open: 0.62, mouth_width: 1.22, upper_lip: 0.05, ..CALM },
    Muscles { upper_lid: 0.5, frown: -1.0, gaze: [0.0, -0.45], brows: 0.04, smile: -0.8, mouth_width: 0.85, ..CALM },
    Muscles { upper_lid: 0.45, lower_lid: -0.8, frown: 1.15, iris_size: 0.88, brows: -0.14, smile: -0.55, open: 0.34, upper_lip: 0.7, ..CALM },
    Muscles { frown: -0.85, eye_size: 1.14, iris_size: 0.55, brows: 0.3, smile: -0.7, open: 0.62, mouth_width: 1.12, upper_lip: 0.75, ..CALM },
    Muscles { eye_size: 1.16, iris_size: 0.72, brows: 0.42, smile: 0.0, open: 1.0, mouth_width: 0.52, upper_lip: 0.42, ..CALM },
    Muscles { upper_lid: 0.42, lower_lid: 0.42, frown: -0.15, brows: 0.2, smile: 0.9, open: 1.05, mouth_width: 1.3, upper_lip: 0.05, ..CALM },
    Muscles { upper_lid: -0.12, lower_lid: -0.85, frown: -0.3, gaze: [0.0, -0.7], brows: -0.06, smile: 0.0, open: 0.3, mouth_width: 0.45, upper_lip: 0.45, ..CALM },
    Muscles { upper_lid: 0.85, gaze: [0.75, 0.62], doubt: 1.0, smile: -0.15, mouth_width: 0.62, ..CALM },
];

/// The expressions that are not feelings.
const DOINGS: [Muscles; Expression::COUNT - Expression::FEELINGS] = [
    Muscles { upper_lid: -0.4, lower_lid: -0.4, ..CALM },
    Muscles { open: 0.72, mouth_width: 0.86, ..CALM },
    Muscles { gaze: [1.0, 0.0], ..CALM },
    Muscles { gaze: [-1.0, 0.0], ..CALM },
    Muscles { gaze: [0.0, 1.0], ..CALM },
    Muscles { gaze: [0.0, -1.0], ..CALM },
];

/// Where a feature lies, and how large it is.
#[derive(Clone, Copy)]
struct Card {
    place: Affine3A,
    /// Half of its width and of its height.
    half: Vec2,
    /// Of the surface under it.
    radius: f32,
    /// 1 on the left, and −1 for the image of that on the right.
    side: f32,
}

impl Card {
    fn read(written: &Value, side: f32) -> Option<Self> {
        let [yaw, up] = optional(written, "facing", [0.0; 2], numbers)?;
        let tilt = optional(written, "tilt", 0.0, number)?;
        let turn = Angles([yaw * side, -up, tilt * side].map(f64::from)).to_quat().as_quat();
        let at = Vec3::from(numbers(written.get("at")?)?) * vec3(side, 1.0, 1.0);
        let half = Vec2::from(numbers(written.get("size")?)?) / 2.0;
        let radius = optional(written, "round", 1e3, number)?.max(1.4 * half.x);
        let place = Affine3A::from_rotation_translation(turn, at);
        (half.min_element() > 0.0).then_some(Self { place, half, radius, side })
    }

    /// A place and a normal, for a point in metres that is `lift` above the surface.
    fn vertex(&self, point: Vec2, lift: f32) -> (Vec3, Vec3) {
        let round = circle((point.x / self.radius).to_degrees());
        let out = vec3(round.y, 0.0, round.x);
        let own = (out * (self.radius + lift) - Vec3::Z * self.radius).with_y(point.y);
        let normal = out.with_y(point.y / self.radius);
        (self.place.transform_point3(own), self.place.transform_vector3(normal))
    }

    /// A strip from left to right. `column` is given a share from −1 to 1 and the height of a
    /// circle there, and gives the strip's bottom and top.
    fn strip(&self, mesh: &mut Mesh, ink: Ink, lift: f32, column: &dyn Fn(f32, f32) -> [Vec2; 2]) {
        mesh.weave(ink, [2, COLUMNS], false, &|ring, side| {
            let round = circle(180.0 * side as f32 / (COLUMNS - 1) as f32);
            self.vertex(column(-round.x, round.y)[ring], lift)
        });
    }

    fn oval(&self, mesh: &mut Mesh, ink: Ink, lift: f32, centre: Vec2, radii: Vec2) {
        self.strip(mesh, ink, lift, &|x, y| [-y, y].map(|y| centre + radii * vec2(x, y)));
    }
}

fn plain(red: f32, green: f32, blue: f32) -> Ink {
    Ink { color: vec3(red, green, blue), dye: Dye::NONE.kept(), ..Ink::WHITE }
}

fn kept(ink: Ink) -> Ink {
    Ink { dye: ink.dye.kept(), ..ink }
}

fn eye(
    mesh: &mut Mesh,
    written: &Value,
    card: Card,
    m: &Muscles,
    inks: &Sculptor<'_>,
) -> Option<()> {
    let dark = plain(0.012, 0.008, 0.012);
    let lids = inks.ink(written, "lids", dark)?;
    let line = kept(inks.ink(written, "line", dark)?);
    let rest = optional(written, "rest", 0.0, number)?.clamp(0.0, 0.6);
    let half = card.half * m.eye_size;
    let lift = |layer: f32| card.half.y * 2.0 * LAYER * (layer + 1.0);
    // A staring eye is wide open, however heavy its lids are at rest.
    let heavy = 2.0 * rest * f32::from(m.eye_size == 1.0) * (m.upper_lid - m.lower_lid) / 2.0;
    let slant = 0.55 * m.frown * f32::from(m.upper_lid < 1.0 && m.upper_lid > m.lower_lid);
    let edge = |x: f32| (m.upper_lid - heavy + slant * x * card.side).clamp(m.lower_lid, 1.0);

    // Seen from the side, this joins the eye to the head.
    mesh.weave(lids, [2, 2 * COLUMNS - 2], true, &|ring, side| {
        let round = circle(180.0 * side as f32 / (COLUMNS - 1) as f32) * half;
        let sunk = (round * 1.2, -half.y * half.y / card.radius);
        let (point, lift) = [sunk, (round * RIM, lift(4.0))][ring];
        card.vertex(point, lift)
    });
    let white = kept(inks.ink(written, "white", plain(1.0, 1.0, 1.0))?);
    let band = |x: f32, y: f32, ends: [f32; 2]| ends.map(|end| half * vec2(x, y * end));
    // No more than shows, or it would be seen from the side, under a lid that is shut.
    card.strip(mesh, white, lift(0.0), &|x, y| band(x, y, [m.lower_lid, edge(x)]));
    let width = (card.half.x * optional(written, "iris", 0.62, number)?).min(card.half.y * 0.9);
    let iris = vec2(width, width * (card.half.y / card.half.x).clamp(1.0, 1.15)) * m.iris_size;
    let centre = (half - iris) * Vec2::from(m.gaze);
    card.oval(mesh, kept(inks.ink(written, "colour", dark)?), lift(1.0), centre, iris);
    card.oval(mesh, dark, lift(2.0), centre, iris * 0.6);
    let glint = centre + iris * vec2(0.32, 0.36);
    card.oval(mesh, plain(1.6, 1.6, 1.6), lift(3.0), glint, Vec2::splat(iris.x * 0.24));

    card.strip(mesh, lids, lift(4.0), &|x, y| band(x * RIM, y, [-RIM, m.lower_lid]));
    card.strip(mesh, lids, lift(4.0), &|x, y| band(x * RIM, y, [edge(x), RIM]));
    let has_lashes = optional(written, "lashes", false, Value::as_bool)?;
    card.strip(mesh, line, lift(5.0), &|x, y| {
        let flick = if has_lashes { (x * card.side).max(0.0).powi(3) } else { 0.0 };
        let thickness = card.half.y * (0.05 + 0.13 * y + 0.3 * flick);
        let on_edge = half * vec2(x * RIM, y * edge(x));
        let top = vec2(flick * card.half.x * 0.3 * card.side, thickness * 0.6);
        [on_edge - Vec2::Y * thickness * 0.4, on_edge + top]
    });
    Some(())
}

fn brow(
    mesh: &mut Mesh,
    written: &Value,
    card: Card,
    m: &Muscles,
    inks: &Sculptor<'_>,
) -> Option<()> {
    let ink = kept(inks.ink(written, "colour", plain(0.02, 0.012, 0.01))?);
    let Vec2 { x: half, y: thickness } = card.half;
    let raised = half * 2.0 * (m.brows + m.doubt * (0.1 + 0.16 * card.side));
    let arch = 0.22 * (1.0 - m.frown.abs()).max(0.0) + 0.3 * m.brows.max(0.0);
    card.strip(mesh, ink, half * 0.1, &|x, y| {
        let middle = raised + half * (0.42 * m.frown * x * card.side - arch * (x * x - 0.4));
        [-1.0, 1.0].map(|edge| vec2(x * half, middle + edge * thickness * y.sqrt()))
    });
    Some(())
}

fn mouth(
    mesh: &mut Mesh,
    written: &Value,
    card: Card,
    m: &Muscles,
    inks: &Sculptor<'_>,
) -> Option<()> {
    let height = card.half.y * 2.0;
    let smile = if m.smile.is_nan() { optional(written, "smile", 0.35, number)? } else { m.smile };
    let lift = |layer: f32| height * LAYER * (1.5 * layer + 3.0);
    // A point that is `share` of the way from the upper lip to the lower, and `more` above that.
    let point = |x: f32, y: f32, share: f32, more: f32| {
        let curve = card.half.x * (0.5 * smile * (x * x - 0.5) + 0.14 * m.doubt * x);
        let opening = m.open * height * y * (m.upper_lip - share);
        let across = card.half.x * (x * m.mouth_width + 0.3 * m.doubt);
        vec2(across, curve + opening + more)
    };
    let line = |y: f32| card.half.x * 0.07 * y.sqrt();
    if written.get("lips").is_some() {
        let lips = inks.ink(written, "lips", plain(0.0, 0.0, 0.0))?;
        card.strip(mesh, kept(lips), lift(0.0), &|x, y| {
            let beyond = Vec2::X * x * card.half.x * 0.07;
            [point(x, y, 1.0, -3.0 * line(y)) + beyond, point(x, y, 0.0, 1.9 * line(y)) + beyond]
        });
    }
    card.strip(mesh, plain(0.035, 0.004, 0.008), lift(1.0), &|x, y| {
        [point(x, y, 1.0, -line(y)), point(x, y, 0.0, line(y))]
    });
    let tongue = kept(inks.ink(written, "tongue", plain(0.8, 0.13, 0.17))?);
    card.strip(mesh, tongue, lift(2.0), &|x, y| {
        let narrow = 0.6 * x;
        let lip = (1.0 - narrow * narrow).sqrt();
        [point(narrow, lip, 1.0, 0.0), point(narrow, lip, 1.0 - 0.4 * y, 0.0)]
    });
    if optional(written, "teeth", true, Value::as_bool)? {
        card.strip(mesh, plain(1.0, 1.0, 1.0), lift(2.0), &|x, y| {
            let narrow = 0.86 * x;
            let lip = (1.0 - narrow * narrow).sqrt();
            [point(narrow, lip, 0.3 * y.sqrt(), 0.0), point(narrow, lip, 0.0, 0.0)]
        });
    }
    Some(())
}

fn pose(written: &Value, muscles: &Muscles, inks: &Sculptor<'_>) -> Option<Mesh> {
    type Feature = fn(&mut Mesh, &Value, Card, &Muscles, &Sculptor<'_>) -> Option<()>;
    let features: [(&str, Feature, &[f32]); 3] =
        [("eyes", eye, &[1.0, -1.0]), ("brows", brow, &[1.0, -1.0]), ("mouth", mouth, &[1.0])];
    let mut mesh = Mesh::default();
    for (key, feature, sides) in features {
        for &side in sides {
            if let Some(own) = written.as_object()?.get(key) {
                feature(&mut mesh, own, Card::read(own, side)?, muscles, inks)?;
            }
        }
    }
    Some(mesh)
}

/// `None` if it is not written as docs/authors/models.md says.
pub fn draw(written: &Value, inks: &Sculptor<'_>) -> Option<Mesh> {
    let mut mesh = pose(written, &CALM, inks)?;
    let mut motions = vec![[[0.0; 3]; Expression::COUNT]; mesh.positions.len()];
    for (expression, muscles) in FEELINGS.iter().chain(&DOINGS).enumerate() {
        let posed = pose(written, muscles, inks)?.positions;
        for ((motion, &calm), posed) in motions.iter_mut().zip(&mesh.positions).zip(posed) {
            motion[expression] = (Vec3::from(posed) - Vec3::from(calm)).into();
        }
    }
    mesh.motions = motions.into_iter().map(|motion| Some(Arc::new(motion))).collect();
    Some(mesh)
}
