//! What the palette offers, and what its search finds.

use runaway_editor::palette::{Offer, Pages, Payload, Section, Tab, Topic, search};
use runaway_editor::{BlockAction, Launch};
use runaway_program::table::{COMMANDS, DataOp, Op, SceneryOp};

use crate::driver::{Driver, editor};

/// It has one of everything that a block can be about.
pub const STOCKED: &str = "\
add ada = person()
add ball = ball(x=1)
add camera = camera()
add close = view()
add sun = sun()
add lamp = lamp()
add sign = sign()
place park:
    add oak = tree(x=5)
score = 0
things = [1, 2]

def double(n):
    return 2 * n
";

pub fn offers(sections: Vec<Section>) -> impl Iterator<Item = Offer> {
    sections.into_iter().flat_map(|section| section.offers)
}

/// On all of the tabs, with this part selected.
pub fn all_offers(editor: &mut Driver, part: &str) -> Vec<Offer> {
    let pages = Pages::new(editor.select_part(part).session());
    Tab::ALL.into_iter().flat_map(|tab| offers(pages.page(tab))).collect()
}

fn code(offer: &Offer) -> String {
    match &offer.payload {
        Payload::New { block, .. } => block.statement().to_string(),
        Payload::Value { value, .. } => value.to_string(),
        Payload::Placed(_) | Payload::Model(_) => unreachable!(),
    }
}

fn found(editor: &Driver, query: &str) -> Vec<String> {
    let sections = search(&Pages::new(editor.session()).everything(), query);
    let entries = |section: &Section| {
        let tools = section.tools.iter().map(|tool| tool.label());
        section.offers.iter().map(code).chain(tools).collect::<Vec<_>>()
    };
    sections.iter().flat_map(entries).collect()
}

#[test]
fn every_row_of_the_command_table_is_on_a_tab() {
    let mut editor = editor(STOCKED);
    let mut all = all_offers(&mut editor, "ada");
    all.extend(all_offers(&mut editor, "ada.upper_body.right_arm"));
    let is_offered = |op| all.iter().any(|offer| offer.topic == Topic::Command(op));
    let missing: Vec<_> = COMMANDS.iter().map(|row| row.op).filter(|&op| !is_offered(op)).collect();
    // The first is set in the Scene room, and the second is offered as `things.append(item)`.
    assert_eq!(missing, [Op::Scenery(SceneryOp::Scene), Op::Data(DataOp::AppendTo)]);
}

#[test]
fn a_part_is_offered_only_commands_that_are_legal_for_it() {
    let parts = [
        "ada",
        "ada.upper_body.right_arm.forearm",
        "ball",
        "camera",
        "close",
        "sun",
        "lamp",
        "sign",
    ];
    for part in parts {
        let mut editor = editor(STOCKED);
        for offer in all_offers(&mut editor, part) {
            if matches!((&offer.topic, &offer.payload), (Topic::Command(_), Payload::New { .. })) {
                editor.editor.apply(BlockAction::Put(offer.payload, None));
            }
        }
        let errors = editor.settle().session().faults().filter(|fault| !fault.is_warning);
        assert_eq!(errors.map(ToString::to_string).collect::<Vec<_>>(), [""; 0], "{part}");
    }

    let mut editor = editor(STOCKED);
    let elbow: Vec<_> = all_offers(&mut editor, parts[1]).iter().map(code).collect();
    let has =
        |command: &str| elbow.iter().any(|code| code.contains(&format!("forearm.{command}(")));
    assert_eq!(["pitch", "roll", "move", "say"].map(has), [true, false, false, false]);
}

#[test]
fn everyday_words_find_their_blocks_first() {
    let mut editor = editor(STOCKED);
    editor.select_part("ada");
    for (query, first) in [
        ("turn", "ada.yaw(90)"),
        ("spin", "ada.yaw(90)"),
        ("jump", "ada.jump("),
        ("clone", "copy("),
        ("duplicate", "ada.copy()"),
        ("loop", "forever"),
        ("talk", "ada.say("),
        ("COLOR", "ada.colour("),
        ("rain", "weather("),
        ("forevr", "forever"),
        ("jumping", "ada.jump("),
        ("when key", "on key("),
        ("+", "1 + 2"),
        ("question", "ask("),
        ("draw", "pen_down("),
        ("mouse x", "pointer"),
        ("graph", "plot("),
        ("hat", "ada.wear(headwear="),
        ("glasses", "ada.wear(glasses="),
        ("afro", "ada.wear(hair="),
    ] {
        let found = found(&editor, query);
        assert!(found.first().is_some_and(|own| own.contains(first)), "{query}: {found:?}");
    }
    for query in ["", "  ", "zzzzqq", "\u{0}\u{202e}", "💥"] {
        assert_eq!(found(&editor, query), [""; 0], "{query}");
    }
}

#[test]
fn a_search_reaches_past_the_selected_limb_and_to_what_must_be_added_first() {
    let mut editor = editor("add ada = humanoid()");
    editor.select_part("ada.upper_body.head");
    assert!(found(&editor, "say")[0].starts_with("ada.say("));
    assert!(found(&editor, "zoom").contains(&"Add a camera".to_owned()));
    assert!(found(&editor, "score").contains(&"Make a variable".to_owned()));
}

#[test]
fn a_lesson_cuts_down_the_tabs_and_the_search() {
    let open = Some("assets/lessons/05-repeat.lesson".to_owned());
    let editor = Driver::launch(Default::default(), Launch { open, ..Launch::default() });
    let session = editor.session();
    let all =
        editor.editor.lessons().cut_down(Pages::new(session).everything(), &session.workspace);
    assert!(search(&all, "forever").iter().all(|section| section.tools.is_empty()));
    let left: Vec<_> = offers(all).map(|offer| code(&offer)).collect();
    assert_eq!(left, ["ada.move(forward, 1)", "ada.yaw(90)", "ada.yaw(-90)", "repeat 3"]);
}

#[test]
fn a_lesson_can_name_a_tab_by_any_tab_of_the_drawer_that_version_one_had() {
    use Tab::*;
    let names = "control events sensing maths variables lists functions looks sound Scene";
    let tabs: Vec<_> = names.split(' ').filter_map(Tab::named).collect();
    assert_eq!(tabs, [Control, Events, Sense, Maths, Data, Data, Mine, Looks, Sound, World]);
    assert_eq!(["data", "teapot"].map(Tab::named), [Some(Data), None]);
}
