//! Reads BVH files.

use std::fmt;

use glam::{EulerRot, Quat, Vec3};
use runaway_model::BoneAnimation;
use runaway_words::{decode, messages, thousands, tr};

const MOST_JOINTS: usize = 1024;
const MOST_NUMBERS: usize = 25_000_000;
const LONGEST_MINUTES: usize = 10;
/// Any larger, and sums of them might not be numbers at all.
const LARGEST: f32 = 1e9;
const CHANNELS: [&str; 6] =
    ["Xposition", "Yposition", "Zposition", "Xrotation", "Yrotation", "Zrotation"];

messages! {
    pub enum BvhFault {
        Expected { wanted: String, found: String } = "bvh-expected",
        CutShort { wanted: String } = "bvh-cut-short",
        WrongCount { found: usize, wanted: usize } = "bvh-wrong-count",
        TooFewFrames { found: usize, wanted: usize } = "bvh-too-few-frames",
        NoMotion = "bvh-no-motion",
        BadFrameTime = "bvh-bad-frame-time",
        TooManyJoints { most: String } = "bvh-too-many-joints",
        TooLong { minutes: usize } = "bvh-too-long",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct BvhError {
    pub line: usize,
    pub fault: BvhFault,
}

impl fmt::Display for BvhError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&tr!(
            "bvh-at-line",
            line = self.line.to_string(),
            fault = self.fault.to_string()
        ))
    }
}

#[derive(Clone, Debug)]
pub struct Joint {
    /// Empty for an `End Site`.
    pub name: String,
    pub parent: Option<usize>,
    offset: Vec3,
    /// Each is a place in [`CHANNELS`], and a place in a frame's numbers.
    channels: Vec<(usize, usize)>,
}

/// Where a joint is, and how it is turned, in the file's own space and units.
#[derive(Clone, Copy, Debug)]
pub struct Posed {
    pub at: Vec3,
    pub turn: Quat,
}

#[derive(Clone, Debug)]
pub struct Bvh {
    /// Parents first.
    pub joints: Vec<Joint>,
    pub frame_seconds: f64,
    width: usize,
    numbers: Vec<f32>,
}

struct Reader<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Reader<'a> {
    fn fault(&self, fault: BvhFault) -> BvhError {
        BvhError { line: self.line, fault }
    }

    /// Up to the next letter that `ends` it, after any space. A brace is a word by itself.
    fn take(&mut self, ends: impl Fn(char) -> bool) -> &'a str {
        let start = self.rest.trim_start();
        self.line += self.rest[..self.rest.len() - start.len()].matches('\n').count();
        let length = if start.starts_with(['{', '}']) {
            1
        } else {
            start.find(|letter| ends(letter) || "{}".contains(letter)).unwrap_or(start.len())
        };
        self.rest = &start[length..];
        start[..length].trim_end()
    }

    fn unexpected(&self, found: &str, wanted: &str) -> BvhError {
        let found = found.chars().take(30).collect::<String>();
        let wanted = wanted.to_owned();
        self.fault(if found.is_empty() {
            BvhFault::CutShort { wanted }
        } else {
            BvhFault::Expected { wanted, found }
        })
    }

    /// Which of `words` comes next, in any letter case.
    fn one_of(&mut self, words: &[&str]) -> Result<usize, BvhError> {
        let found = self.take(|letter| letter.is_whitespace() || letter == ':');
        self.rest = self.rest.trim_start_matches([' ', '\t', ':']);
        words
            .iter()
            .position(|word| word.eq_ignore_ascii_case(found))
            .ok_or_else(|| self.unexpected(found, &words.join(", ")))
    }

    fn read<T: std::str::FromStr>(
        &self,
        word: &str,
        is_fit: impl Fn(&T) -> bool,
    ) -> Result<T, BvhError> {
        word.parse().ok().filter(is_fit).ok_or_else(|| self.unexpected(word, &tr!("kind-number")))
    }

    fn number<T: std::str::FromStr>(&mut self, is_fit: impl Fn(&T) -> bool) -> Result<T, BvhError> {
        let word = self.take(char::is_whitespace);
        self.read(word, is_fit)
    }
}

fn is_tame(number: &f32) -> bool {
    number.abs() < LARGEST
}

impl Bvh {
    pub fn parse(bytes: &[u8]) -> Result<Self, BvhError> {
        // Old files name their joints in all manner of encodings, and only the numbers matter.
        let text = decode(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes).into_owned());
        // DOS ends a text with Ctrl+Z, and some programs pad one with zeros.
        let text = text.trim_start_matches('\u{feff}');
        let text = text.trim_end_matches(|last: char| last.is_whitespace() || last.is_control());
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut reader = Reader { rest: &text, line: 1 };
        let mut bvh =
            Self { joints: Vec::new(), frame_seconds: 0.0, width: 0, numbers: Vec::new() };
        bvh.read_joints(&mut reader)?;
        reader.one_of(&["Frames"])?;
        let wanted: usize = reader.number(|_| true)?;
        reader.one_of(&["Frame"]).and_then(|_| reader.one_of(&["Time"]))?;
        bvh.frame_seconds = reader.number(|_| true)?;
        if !(1e-4..=10.0).contains(&bvh.frame_seconds) {
            return Err(reader.fault(BvhFault::BadFrameTime));
        }
        for row in reader.rest.split('\n') {
            let before = bvh.numbers.len();
            for word in row.split_whitespace() {
                bvh.numbers.push(reader.read(word, is_tame)?);
            }
            let found = bvh.numbers.len() - before;
            if found != 0 && found != bvh.width {
                return Err(reader.fault(BvhFault::WrongCount { found, wanted: bvh.width }));
            } else if bvh.numbers.len() > MOST_NUMBERS
                || bvh.seconds() > 60.0 * LONGEST_MINUTES as f64
            {
                return Err(reader.fault(BvhFault::TooLong { minutes: LONGEST_MINUTES }));
            }
            reader.line += 1;
        }
        reader.line = text.trim_end().lines().count();
        match bvh.frames() {
            0 => Err(reader.fault(BvhFault::NoMotion)),
            found if found < wanted => Err(reader.fault(BvhFault::TooFewFrames { found, wanted })),
            _ => Ok(bvh),
        }
    }

    /// The capture that an animation of a bare skeleton amounts to. `None` if it is past the limits
    /// of one.
    pub fn from_animation(animation: &BoneAnimation) -> Option<Self> {
        /// Each of the slides, and then the turns about Z, X and Y.
        const ORDER: [usize; 6] = [0, 1, 2, 5, 3, 4];
        let joint = |(index, bone): (usize, &runaway_model::Bone)| Joint {
            name: bone.name.chars().take(60).collect(),
            parent: bone.parent,
            offset: bone.at - bone.parent.map_or(Vec3::ZERO, |parent| animation.bones[parent].at),
            channels: ORDER.into_iter().zip(ORDER.len() * index..).collect(),
        };
        let mut numbers = Vec::new();
        for frame in &animation.frames {
            for (bone, &(at, turn)) in animation.bones.iter().zip(frame) {
                let (from, above) = bone.parent.map_or(Default::default(), |parent| frame[parent]);
                let (z, x, y) = (above.inverse() * turn).to_euler(EulerRot::ZXY);
                numbers.extend((above.inverse() * (at - from)).to_array());
                numbers.extend([z, x, y].map(f32::to_degrees));
            }
        }
        let steps = animation.frames.len().saturating_sub(1).max(1);
        let bvh = Self {
            joints: animation.bones.iter().enumerate().map(joint).collect(),
            frame_seconds: (f64::from(animation.seconds) / steps as f64).max(1e-4),
            width: ORDER.len() * animation.bones.len(),
            numbers,
        };
        let fits = bvh.frames() > 0
            && bvh.joints.len() <= MOST_JOINTS
            && bvh.seconds() <= 60.0 * LONGEST_MINUTES as f64
            && bvh.joints.iter().all(|joint| joint.offset.to_array().iter().all(is_tame))
            && bvh.numbers.iter().all(is_tame);
        fits.then_some(bvh)
    }

    fn read_joints(&mut self, reader: &mut Reader<'_>) -> Result<(), BvhError> {
        reader.one_of(&["HIERARCHY"])?;
        let mut open: Option<usize> = None;
        loop {
            let words: &[&str] = if open.is_some() {
                &["JOINT", "End", "OFFSET", "CHANNELS", "}"]
            } else {
                &["ROOT", "MOTION"]
            };
            match (words[reader.one_of(words)?], open) {
                ("MOTION", _) => return Ok(()),
                ("}", Some(own)) => open = self.joints[own].parent,
                ("OFFSET", Some(own)) => {
                    self.joints[own].offset = Vec3::new(
                        reader.number(is_tame)?,
                        reader.number(is_tame)?,
                        reader.number(is_tame)?,
                    );
                }
                ("CHANNELS", Some(own)) => {
                    for _ in 0..reader.number(|count: &usize| *count <= 9)? {
                        // Some files also scale their joints, which changes no direction.
                        let kind = reader
                            .one_of(&[&CHANNELS[..], &["Xscale", "Yscale", "Zscale"]].concat())?;
                        if kind < CHANNELS.len() {
                            self.joints[own].channels.push((kind, self.width));
                        }
                        self.width += 1;
                    }
                }
                _ if self.joints.len() == MOST_JOINTS => {
                    return Err(
                        reader.fault(BvhFault::TooManyJoints { most: thousands(MOST_JOINTS) })
                    );
                }
                (word, parent) => {
                    let name = reader.take(|letter| letter == '\n');
                    if name != "{" {
                        reader.one_of(&["{"])?;
                    }
                    let name =
                        if word == "End" { String::new() } else { name.chars().take(60).collect() };
                    open = Some(self.joints.len());
                    self.joints.push(Joint {
                        name,
                        parent,
                        offset: Vec3::ZERO,
                        channels: Vec::new(),
                    });
                }
            }
        }
    }

    pub fn frames(&self) -> usize {
        self.numbers.len().checked_div(self.width).unwrap_or(0)
    }

    pub fn seconds(&self) -> f64 {
        self.frames().saturating_sub(1).max(1) as f64 * self.frame_seconds
    }

    /// `joint` and all above it, from the inside out.
    pub fn upwards(&self, joint: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(joint), |&own| self.joints[own].parent)
    }

    /// Whether any of a joint's turning channels, or else of its sliding ones, ever changes.
    pub fn changes(&self, joint: usize, is_turn: bool) -> bool {
        let mut own =
            self.joints[joint].channels.iter().filter(|(kind, _)| (*kind >= 3) == is_turn);
        own.any(|&(_, place)| {
            self.numbers
                .iter()
                .skip(place)
                .step_by(self.width)
                .any(|number| (number - self.numbers[place]).abs() > 0.01)
        })
    }

    /// In some files a joint's position takes the place of its offset, and in others it is added.
    /// The first frame tells.
    fn slides_from_offset(&self, joint: &Joint) -> bool {
        let slides = joint.channels.iter().filter(|(kind, _)| *kind < 3);
        slides
            .map(|&(kind, place)| {
                (self.numbers[place] - joint.offset[kind]).powi(2) - self.numbers[place].powi(2)
            })
            .sum::<f32>()
            > 0.0
    }

    /// With no frame, it is the rest pose that the offsets give.
    pub fn pose(&self, frame: Option<usize>) -> Vec<Posed> {
        let mut all: Vec<Posed> = Vec::with_capacity(self.joints.len());
        for joint in &self.joints {
            let mut own = Posed { at: joint.offset, turn: Quat::IDENTITY };
            for (kind, number) in joint.channels.iter().filter_map(|&(kind, place)| {
                Some((kind, self.numbers[frame? * self.width + place]))
            }) {
                match kind.checked_sub(3) {
                    Some(axis) => {
                        own.turn *= Quat::from_axis_angle(Vec3::AXES[axis], number.to_radians());
                    }
                    None => {
                        own.at[kind] = number
                            + if self.slides_from_offset(joint) { joint.offset[kind] } else { 0.0 }
                    }
                }
            }
            let above = joint.parent.map(|parent| all[parent]);
            all.push(above.map_or(own, |above| Posed {
                at: above.at + above.turn * own.at,
                turn: (above.turn * own.turn).normalize(),
            }));
        }
        all
    }
}
