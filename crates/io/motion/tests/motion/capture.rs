//! Writes the BVH file of a person in a T pose, who faces +Z.

use glam::{Vec3, vec3};
use runaway_motion::Bvh;

/// The names of the three joints of an arm and then of a leg, with `*` for the side.
pub struct Naming {
    pub sides: [&'static str; 2],
    pub joints: [&'static str; 6],
}

pub const PLAIN: Naming = Naming {
    sides: ["Left", "Right"],
    joints: ["*Arm", "*ForeArm", "*Hand", "*UpLeg", "*Leg", "*Foot"],
};
pub const LEG_METRES: f32 = 0.8;
const FRAMES_A_SECOND: u8 = 30;

impl Naming {
    pub fn on_side(&self, side: usize) -> [String; 6] {
        self.joints.map(|joint| joint.replace('*', self.sides[side]))
    }
}

struct Writer {
    text: String,
    /// The joints, in the order of their channels.
    names: Vec<String>,
    units_a_metre: f32,
}

impl Writer {
    fn open(&mut self, name: &str, offset: Vec3) {
        let kind = if self.names.is_empty() { "ROOT" } else { "JOINT" };
        let Vec3 { x, y, z } = offset * self.units_a_metre;
        self.text += &format!("{kind} {name} {{ OFFSET {x} {y} {z}\n");
        self.text += "CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n";
        self.names.push(name.to_owned());
    }

    /// Each joint hangs from the one before. The last offset is of the end.
    fn chain(&mut self, names: &[String], offsets: &[Vec3]) {
        for (name, &offset) in names.iter().zip(offsets) {
            self.open(name, offset);
        }
        let Vec3 { x, y, z } = offsets[names.len()] * self.units_a_metre;
        self.text += &format!("End Site {{ OFFSET {x} {y} {z} }}\n{}", "}\n".repeat(names.len()));
    }
}

/// One second of motion. From a joint's name and a time, `channels` gives how far it has slid along
/// X, Y and Z in metres, and then how far it has turned about Z, X and Y in degrees.
pub fn capture(
    naming: &Naming,
    units_a_metre: f32,
    channels: impl Fn(&str, f32) -> [f32; 6],
) -> Bvh {
    let mut writer = Writer { text: "HIERARCHY\n".to_owned(), names: Vec::new(), units_a_metre };
    writer.open("Hips", Vec3::ZERO);
    writer.chain(&["Head".into(), "Jaw".into()], &[Vec3::Y * 0.6, Vec3::Z * 0.05, Vec3::Z * 0.05]);
    for (side, out) in [Vec3::X, Vec3::NEG_X].into_iter().enumerate() {
        let names = naming.on_side(side);
        writer.chain(&names[..3], &[out * 0.2 + Vec3::Y * 0.5, out * 0.3, out * 0.25, out * 0.1]);
        let bone = Vec3::NEG_Y * LEG_METRES / 2.0;
        writer.chain(&names[3..], &[out * 0.1, bone, bone, vec3(0.0, -0.05, 0.15)]);
    }
    let Writer { mut text, names, .. } = writer;
    let frame_seconds = 1.0 / f64::from(FRAMES_A_SECOND);
    text += &format!("}}\nMOTION\nFrames: {}\nFrame Time: {frame_seconds}\n", FRAMES_A_SECOND + 1);
    for frame in 0..=FRAMES_A_SECOND {
        for name in &names {
            let [x, y, z, roll, pitch, yaw] =
                channels(name, f32::from(frame) / f32::from(FRAMES_A_SECOND));
            let Vec3 { x, y, z } = vec3(x, y, z) * units_a_metre;
            text += &format!("{x} {y} {z} {roll} {pitch} {yaw} ");
        }
        text += "\n";
    }
    Bvh::parse(text.as_bytes()).unwrap()
}

pub fn still(_: &str, _: f32) -> [f32; 6] {
    [0.0; 6]
}
