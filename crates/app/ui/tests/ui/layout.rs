//! The page fits every screen, in each of its three rooms.

use egui::{Pos2, Rect, vec2};

use crate::student::*;

const EXAMPLE: &str = "assets/examples/spider-surprise.rwy";
const ADA: &str = "add ada = humanoid()\n\nwait(1)\n";

#[test]
fn on_a_chromebook_twelve_blocks_show_beside_a_wide_stage() {
    let mut student = visitor(Device::CHROMEBOOK, EXAMPLE);
    let mut blocks = student.in_sight(&command("*"));
    // The rest are the character's own buttons.
    blocks.retain(|name| !name.ends_with(" ada"));
    assert!(blocks.len() >= 12, "{blocks:?}");
    assert!(student.rect(image("Stage")).width() >= 580.0);
    assert_eq!(student.in_sight(&tab("*")).len(), 10);
}

#[test]
fn at_every_size_each_room_has_its_controls_on_the_page_and_a_wide_picture() {
    let zoomed = [[1920.0, 1080.0], [683.0, 384.0], [512.0, 384.0], [780.0, 390.0], [320.0, 560.0]];
    let others = zoomed.map(|size| Device { size: size.into(), is_touch: false });
    let designed = [Device::CHROMEBOOK, Device::TABLET, Device::UPRIGHT_TABLET, Device::PHONE];
    for device in designed.into_iter().chain(others) {
        let mut student = visitor(device, EXAMPLE);
        let page = Rect::from_min_size(Pos2::ZERO, device.size);
        for (room, own) in [
            ("Scene room", button("Props")),
            ("Play room", slider("Timeline")),
            ("Code room", button("move forward 1 m")),
        ] {
            student.press(room);
            let always = ["File", "Undo", "Share", "Play", "Stop"].map(button);
            for control in always.into_iter().chain([own]) {
                let rect = student.rect(control.clone());
                assert!(page.contains_rect(rect), "{control:?} in the {room} at {page}");
            }
            let stage = student.rect(image("Stage"));
            assert!((stage.width() * 9.0 / 16.0 - stage.height()).abs() <= 1.0, "{stage}");
            assert!(page.contains_rect(stage) && stage.height() >= 100.0, "{stage} at {page}");
        }
        student.press("Play").wait_for("the run", |student| student.time() > 0.0);
    }
}

#[test]
fn changing_rooms_loses_nothing_not_even_the_moment() {
    let mut student = visitor(Device::LAPTOP, EXAMPLE);
    student.turn_to("Maths").select("ada face sid*").click(slider("Timeline").at(0.45, 0.1));
    let before = (student.sample(), student.editor().viewport().camera(), student.text());
    assert!(student.time() > 2.0);
    for key in ["7", "9", "7", "8"] {
        student.keys(key);
        assert_eq!(
            (student.sample(), student.editor().viewport().camera(), student.text()),
            before
        );
    }
    assert!(student.is_selected(tab("Maths")));

    student.press("Play").press("Play room");
    student.sees("*The program has finished.*");
}

#[test]
fn what_is_half_typed_goes_along_to_another_room() {
    let mut student = student(ADA);
    student.press("seconds: 1 s").types("2.5").press("Play room").assert_text("*wait(2.5)\n");
    student.press("Code room").press("Text").click(region("Text").at(0.6, 0.8)).types("oops(");
    student.press("Scene room").press("Code room");
    assert!(student.value(field("Program text")).ends_with("oops("));
}

#[test]
fn out_of_the_code_room_no_key_edits_the_blocks_and_a_mistake_leads_back_to_them() {
    let program = "n = 0\nprint(1 / n)\n";
    let mut student = student(program);
    student.select("print*").press("Play room").keys("Delete o Control+d").assert_text(program);
    student.press("Play").finds(alert("*zero*")).press("Show me");
    assert!(student.is_selected(block("print*")));
}

#[test]
fn on_a_phone_a_block_is_tapped_or_carried_from_a_sheet_with_the_stage_in_view() {
    let mut student = Student::open(Default::default(), Device::PHONE, ADA);
    let stage = student.rect(image("Stage"));
    student.tap(command("yaw 90°*")).assert_text("*wait(1)\nada.yaw(90)\n");

    student.tap(button("Parts")).loses(region("Palette")).tap(part("ada.upper_body"));
    student.tap(button("Commands")).finds(region("Palette")).frames(6);
    let top = student.point(block("wait*").edge(0.05));
    student.touch(command("pitch −45°*").edge(0.5)).frames(12).slide(top);
    student.loses(region("Palette")).slide(top).lift();
    student.assert_text("*\nada.upper_body.pitch(-45)\nwait(1)\n*").finds(region("Palette"));

    student.tap(button("Commands")).loses(region("Palette")).tap(button("repeat"));
    assert_eq!(student.assert_text("*repeat 3*").rect(image("Stage")), stage);
}

#[test]
fn a_phones_first_screen_shows_whole_characters_with_their_names() {
    let mut student = Student::open(Default::default(), Device::PHONE, "");
    let card = student.rect(button("Humanoid"));
    assert!(student.rect(region("Palette")).contains_rect(card), "{card}");
}

#[test]
fn with_the_palette_up_on_a_phone_either_way_round_blocks_show_and_can_be_deleted() {
    for size in [[390.0, 780.0], [780.0, 390.0], [780.0, 340.0]] {
        let device = Device { size: size.into(), is_touch: true };
        let mut student = Student::open(Default::default(), device, ADA);
        student.tap(command("yaw 90°*")).finds(region("Palette"));
        assert!(student.rect(region("Program")).height() >= 120.0, "{size:?}");
        let page = Rect::from_min_size(Pos2::ZERO, device.size);
        for name in student.names(&button("*").within("Block tools")) {
            assert!(
                page.contains_rect(student.rect(button(&name).within("Block tools"))),
                "{name}"
            );
        }
        student.tap(button("Delete")).assert_text(ADA);
    }
}

#[test]
fn no_caption_covers_a_button_or_a_key_on_a_small_stage() {
    let program = "\
add ada = humanoid(x=2, size=2)
n = 1
show_variable(n)
title(\"A very long title, which would reach right across\")
ada.say(\"Hello there\", seconds=90)

on key(\"space\"):
    n += 1

on key(\"up\"):
    n += 1
";
    for device in [Device::PHONE, Device::TABLET, Device::UPRIGHT_TABLET] {
        let mut student = Student::open(Default::default(), device, program);
        student.tap(button("Play")).frames(4);
        let buttons = student.names(&button("*").within("Scene"));
        assert!(buttons.contains(&"Key space".to_owned()));
        let captions = ["A very long*", "ada says*", "n 1"].map(str::to_owned);
        let all = buttons.into_iter().chain(captions);
        let places: Vec<_> = all.map(|name| student.rect(words(&name).within("Scene"))).collect();
        for (index, place) in places.iter().enumerate() {
            assert!(place.size().min_elem() > 10.0, "{places:?}");
            assert!(places[..index].iter().all(|other| !other.intersects(*place)), "{places:?}");
        }
    }
}

#[test]
fn a_divider_gives_the_program_more_room() {
    let mut student = student(ADA);
    let stage = student.rect(image("Stage"));
    let before = student.rect(region("Program")).width();
    student.drag_by(stage.right_center() + vec2(4.0, 0.0), -200.0, 0.0);
    assert!(student.rect(region("Program")).width() > before + 150.0);
}
