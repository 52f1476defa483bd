//! The maker, and the blocks of faces, outfits and music.

use crate::student::*;

const ADA: &str = "add ada = person()\n";

fn making(program: &str) -> Student {
    let mut student = student(program);
    student.press("Change ada's look").finds(region("ada's look"));
    student
}

#[test]
fn each_new_person_arrives_looking_different_in_one_step_of_undo() {
    let mut student = student("");
    student.press("Scene room").press("Person").finds(region("*'s look"));
    student.press("Gallery").frames(12).press("Person").frames(12).press("Person");
    let text = student.text();
    let looks = std::collections::BTreeSet::from_iter(
        text.lines().map(|line| line.split_once("skin=").map_or(line, |it| it.1)),
    );
    assert!(
        looks.len() == 3
            && !text.contains("wheelchair")
            && text.lines().all(|line| line.len() > 60),
        "{text}"
    );
    student.keys("Control+z");
    assert_eq!(student.text().lines().count(), 2);
}

#[test]
fn the_maker_writes_one_add_line_and_leaves_out_what_is_usual() {
    let mut student = making("add ada = person(x=1)\n");
    student.click(button("skin: 9, *")).press("Hair").press("hair: puffs");
    student.press("Body").click(button("height: tall").in_list("ada's look"));
    student.assert_text("add ada = person(x=1, height=1.08, skin=\"#*\", hair=puffs)\n");
    student
        .press("Hair")
        .press("hair: short")
        .assert_text("add ada = person(x=1, height=1.08, skin=\"#*\")\n");
    student.keys("Control+z").reload().assert_text("*hair=puffs)\n");
}

#[test]
fn a_colour_is_offered_only_with_what_it_colours() {
    let mut student = making(ADA);
    student.press("Extras").loses(button("Any wheelchair colour"));
    student.press("wheelchair: yes").finds(button("Any wheelchair colour"));
    student.assert_text("add ada = person(wheelchair=true)\n");
    student.press("Shuffle").assert_text("add ada = person(*wheelchair=true*)\n");
}

#[test]
fn any_colour_is_mixed_or_typed_and_half_a_code_changes_nothing() {
    let mut student = making(ADA);
    student.press("Any skin").click(field("Colour code")).keys("Control+a").types("#80");
    student
        .types("4")
        .assert_text(ADA)
        .types("92b")
        .assert_text("add ada = person(skin=\"#80492b\")\n");
    student.drag(slider("Hue").at(0.1, 0.5), slider("Hue").at(0.66, 0.5));
    assert!(!student.text().contains("80492b"));
    student.keys("Control+z").assert_text("add ada = person(skin=\"#80492b\")\n");
}

#[test]
fn changing_a_look_in_the_middle_of_a_run_stops_it() {
    let mut student = making("add ada = person()\nada.wear(age=elder)\nwait(60)\n");
    student.press("Play").press("age: child");
    assert_eq!(student.sample()["parts"]["ada"]["wearing"]["age"], "child");
}

#[test]
fn a_person_who_becomes_a_robot_leaves_the_choices_behind() {
    let mut student = student("add ada = person(x=1, hair=afro)\n");
    student.click(button("*model*")).click(menu_item("*Robot"));
    student.assert_text("add ada = robot(x=1)\n");
}

#[test]
fn wear_feel_and_music_are_blocks() {
    let mut student = student(ADA);
    student.turn_to("Looks").click(command("feel scared")).click(command("wear hair *"));
    student.click(button("hair: *").within("Program")).choose("afro");
    student.click(command("wear top *")).click(button("top: *").within("Program"));
    student.choose("Change something else").choose("headwear");
    student.click(button("headwear: *").within("Program")).choose("crown");
    student.turn_to("Sound").click(command("start music happy"));
    student.assert_text(
        "*ada.feel(scared)\nada.wear(hair=afro)\nada.wear(headwear=crown)\nmusic(happy)\n",
    );
    let end = &student.play_to_end().sample()["parts"]["ada"];
    assert_eq!((&end["feeling"], &end["wearing"]["headwear"]), (&"scared".into(), &"crown".into()));
}

#[test]
fn only_what_has_a_face_or_an_outfit_is_offered_them() {
    let mut student = student("add rex = dog()\n");
    student.turn_to("Looks").finds(command("feel happy")).loses(command("wear*"));
    crate::student::student("add toy = box()\n").turn_to("Looks").loses(command("feel*"));
}

#[test]
fn a_feeling_or_a_choice_is_compared_by_picking_from_a_menu() {
    let tests = "print(ada.feeling == 1, \"hoodie\" != ada.wearing(\"top\"))\n";
    let mut student = student(&format!("{ADA}{tests}"));
    student.click(button("*: 1").within("Program")).choose("scared");
    student.click(button("*: hoodie").within("Program")).choose("T-shirt");
    student.assert_text("*print(ada.feeling == \"scared\", \"t_shirt\" != ada.wearing(\"top\"))\n");
}

#[test]
fn the_maker_says_what_hides_the_hair() {
    let mut student = making("add ada = person(headwear=hijab)\n");
    student.press("Hair").sees("Its headwear hides this for now.");
    student.click(button("headwear: cap").in_list("ada's look")).loses(note("*hides this*"));
}

#[test]
fn a_double_click_on_the_first_person_opens_the_maker_and_chooses_nothing_in_it() {
    for across in [0.15, 0.5, 0.85] {
        let mut student = student("");
        student.press("Scene room").frames(40).double_click(button("Person").at(across, 0.3));
        student.finds(region("*'s look"));
        let people = student.text().lines().count();
        for _ in 0..people {
            student.keys("Control+z");
        }
        assert!(!student.editor().can_undo(), "{}", student.text());
    }
}
