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
