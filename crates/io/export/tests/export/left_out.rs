use runaway_export::{Format, LeftOut};

use crate::{export, options};

#[test]
fn each_thing_that_a_file_cannot_carry_is_named_and_nothing_else() {
    for (script, wanted) in [
        ("a.yaw(90)\na.hide(seconds=0)", None),
        ("a.say(\"Hi\")", Some(LeftOut::Words)),
        ("play_note(60)", Some(LeftOut::Sounds)),
        ("scene(sky=night)\nwait(1)", Some(LeftOut::Scenery)),
        ("add light = lamp()", Some(LeftOut::Lights)),
        ("a.colour(blue)", Some(LeftOut::Fades)),
        ("a.hide(seconds=1)", Some(LeftOut::Fades)),
        ("add eye = camera()\neye.zoom(2)", Some(LeftOut::Zoom)),
    ] {
        let source = format!("add a = box(colour=red)\n{script}");
        for format in [Format::Gltf, Format::Vrml] {
            let left_out = export(&source, options(format)).left_out;
            assert_eq!(left_out, wanted.into_iter().collect(), "{script}");
        }
    }
}

#[test]
fn a_plain_copy_in_the_place_of_a_painted_one_counts_as_a_change_of_colour() {
    let source = "\
add ada = humanoid()
painted = ada.copy()
painted.colour(blue, seconds=0)
wait(1)
painted.remove()
wait(1)
plain = ada.copy()
wait(1)";
    assert_eq!(export(source, options(Format::Gltf)).left_out, [LeftOut::Fades].into());
}
