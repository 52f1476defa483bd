use glam::{Vec3, vec3};
use runaway_motion::{Bvh, BvhError, BvhFault};

use crate::assert_near;

const STICK: &str = "\
HIERARCHY
ROOT Lower Back
{
  OFFSET 0 0 0
  CHANNELS 3 Xposition Zrotation Xrotation
  End Site
  {
    OFFSET 0 2 0
  }
}
MOTION
Frames: 2
Frame Time: 0.5
0 0 0
7 90 90
";

fn parse(text: &str) -> Result<Bvh, BvhError> {
    Bvh::parse(text.as_bytes())
}

fn tip(text: &str, frame: Option<usize>) -> Vec3 {
    parse(text).unwrap().pose(frame)[1].at
}

#[test]
fn joints_frames_and_length_are_read() {
    let bvh = parse(STICK).unwrap();
    let joints: Vec<_> =
        bvh.joints.iter().map(|joint| (joint.name.as_str(), joint.parent)).collect();
    assert_eq!(joints, [("Lower Back", None), ("", Some(0))]);
    assert_eq!((bvh.frames(), bvh.seconds()), (2, 0.5));
}

#[test]
fn rotations_apply_in_the_order_of_their_channels() {
    assert_near(tip(STICK, None), vec3(0.0, 2.0, 0.0), 1e-5);
    assert_near(tip(STICK, Some(1)), vec3(7.0, 0.0, 2.0), 1e-5);
    let swapped = STICK.replace("Zrotation Xrotation", "Xrotation Zrotation");
    assert_near(tip(&swapped, Some(1)), vec3(5.0, 0.0, 0.0), 1e-5);
}

#[test]
fn a_position_replaces_an_offset_or_adds_to_it_as_the_first_frame_shows() {
    let offset = STICK.replace("OFFSET 0 0 0", "OFFSET 6 0 0");
    assert_near(tip(&offset, Some(1)), vec3(13.0, 0.0, 2.0), 1e-5);
    let repeated = offset.replace("\n0 0 0\n", "\n6 0 0\n");
    assert_near(tip(&repeated, Some(1)), vec3(7.0, 0.0, 2.0), 1e-5);
}

#[test]
fn the_dialects_of_real_files_mean_the_same() {
    let utf16 = format!("\u{feff}{STICK}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = STICK.bytes().map(|byte| if byte == b'w' { 0xE9 } else { byte }).collect();
    let scaled = STICK.replace("3 Xp", "4 Xscale Xp").replace("\n0 0 0\n7", "\n1 0 0 0\n1 7");
    let texts = [
        STICK.replace('\n', "\r\n"),
        STICK.replace('\n', "\r"),
        STICK.replace(' ', "\t"),
        STICK.to_lowercase(),
        STICK.replace("\n{", " {").replace(": ", ":"),
        STICK.replace("\n7", "\n\n7"),
        scaled,
    ];
    for file in texts.map(String::into_bytes).into_iter().chain([utf16, latin1]) {
        let bvh = Bvh::parse(&file).unwrap();
        assert_near(bvh.pose(Some(1))[1].at, vec3(7.0, 0.0, 2.0), 1e-5);
    }
}

#[test]
fn a_fault_has_its_line_and_its_cause() {
    let not_a_number =
        |found: &str| BvhFault::Expected { wanted: "a number".into(), found: found.into() };
    for (old, new, line, fault) in [
        ("0 2 0", "0 two 0", 8, not_a_number("two")),
        ("7 90", "NaN 90", 15, not_a_number("NaN")),
        ("7 90", "1e20 90", 15, not_a_number("1e20")),
        ("7 90", "90", 15, BvhFault::WrongCount { found: 2, wanted: 3 }),
        ("Frames: 2", "Frames: 3", 15, BvhFault::TooFewFrames { found: 2, wanted: 3 }),
        ("0 0 0\n7 90 90\n", "", 13, BvhFault::NoMotion),
        ("0.5", "0", 13, BvhFault::BadFrameTime),
        ("0.5", "NaN", 13, BvhFault::BadFrameTime),
    ] {
        assert_eq!(parse(&STICK.replace(old, new)).unwrap_err(), BvhError { line, fault });
    }
}

#[test]
fn a_file_that_is_cut_short_anywhere_is_refused() {
    // Cut inside its very last number, it would still be a whole file.
    for length in 0..STICK.len() - "0\n".len() {
        let error = parse(&STICK[..length]).unwrap_err();
        assert!(error.line <= STICK[..length].matches('\n').count() + 1, "{length}: {error:?}");
    }
}

#[test]
fn the_limits_are_ten_minutes_and_1024_joints() {
    let lasting =
        |frames: usize| parse(&(STICK.replace("0.5", "10") + &"0 0 0\n".repeat(frames - 2)));
    assert_eq!(lasting(61).unwrap().seconds(), 600.0);
    assert_eq!(lasting(62).unwrap_err().fault, BvhFault::TooLong { minutes: 10 });

    let jointed =
        |joints: usize| parse(&STICK.replace("End", &("JOINT a { }\n".repeat(joints - 2) + "End")));
    assert_eq!(jointed(1024).unwrap().joints.len(), 1024);
    assert_eq!(jointed(1025).unwrap_err().fault, BvhFault::TooManyJoints { most: "1,024".into() });
}
