use runaway_codecs::{Reply, Request};
use runaway_export::{Format, Options};

use crate::{BUSY, export, options};

const RISING: &str = "add a = box()\na.move(up, 4, seconds=2, ease=linear)\nwait(2)";

fn world(source: &str, loops: bool) -> String {
    String::from_utf8(export(source, Options { loops, ..options(Format::Vrml) }).bytes).unwrap()
}

/// The word after each `keyword`.
fn after<'a>(world: &'a str, keyword: &str) -> Vec<&'a str> {
    let words: Vec<_> = world.split_whitespace().collect();
    words.windows(2).filter(|pair| pair[0] == keyword).map(|pair| pair[1]).collect()
}

#[test]
fn a_move_is_an_interpolator_whose_keys_are_shares_of_the_clock() {
    let wanted = "\
DEF Clock TimeSensor { cycleInterval 4 loop TRUE }
DEF a_0_translation PositionInterpolator { key [
0, 0.5 ]
keyValue [
0 0 0, 0 4 0 ] }
ROUTE Clock.fraction_changed TO a_0_translation.set_fraction
ROUTE a_0_translation.value_changed TO a_0.set_translation
";
    let world = world(RISING, true);
    assert_eq!(&world[world.find("DEF Clock").unwrap()..], wanted);
}

#[test]
fn a_world_that_plays_once_starts_on_arrival_and_a_still_one_has_no_clock() {
    let once = world(RISING, false);
    assert_eq!(after(&once, "loop"), ["FALSE"]);
    assert!(once.contains("ROUTE Arrival.enterTime TO Clock.set_startTime"));
    assert!(!world("add a = box()", false).contains("Clock"));
}

#[test]
fn names_are_plain_and_distinct_and_every_route_joins_two_of_them() {
    let world =
        world("add 猫 = box()\nadd 犬 = box()\nadd Zoë = humanoid()\n猫.yaw(9)\n犬.yaw(9)", false);
    assert!(world.is_ascii());
    let mut names = after(&world, "DEF");
    names.sort();
    assert!(names.is_sorted_by(|a, b| a < b), "{names:?}");
    assert!(names.iter().all(|name| name.starts_with(char::is_alphabetic)), "{names:?}");
    let ends = [after(&world, "ROUTE"), after(&world, "TO")].concat();
    assert_eq!(ends.len(), 10);
    for end in ends {
        assert!(names.contains(&end.split('.').next().unwrap()), "{end}");
    }
}

#[test]
fn what_is_hidden_never_has_a_scale_of_zero() {
    let world = world("add a = box()\na.hide(seconds=0)", false);
    let mut scales = after(&world, "scale");
    scales.sort();
    scales.dedup();
    assert_eq!(scales, ["0.000001", "1"]);
}

#[test]
fn the_importer_reads_it_and_skips_only_what_is_not_a_shape() {
    let world = world(BUSY, true);
    let request = Request::Vrml { bytes: world.as_bytes(), most_bytes: 100_000_000 };
    let Ok(Reply::Converted(_, skipped)) = runaway_codecs::linked()(&request) else {
        panic!("not read")
    };
    let wanted = "Background DirectionalLight NavigationInfo OrientationInterpolator \
                  PositionInterpolator ROUTE TimeSensor Viewpoint";
    assert_eq!(skipped.join(" "), wanted);
}
