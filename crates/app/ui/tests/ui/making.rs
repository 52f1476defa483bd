//! Building a creature in the model maker, and finding things in the gallery.

use std::sync::Arc;

use glam::Vec3;
use runaway_model::Model;

use crate::student::*;

/// Long enough for the next click not to be half of a double one.
const PAUSE: usize = 30;

fn creature() -> Student {
    let mut student = newcomer();
    student.press("Make your own").finds(button("Legs")).frames(PAUSE);
    student
}

fn model(student: &Student) -> Arc<Model> {
    student.editor().scene().stage.bodies()[0].model.clone()
}

fn item(name: &str) -> Query {
    button(name).in_list("Gallery")
}

fn setting(query: Query) -> Query {
    query.in_list("Rig settings")
}

/// Where a point of the scene is on the page.
fn on_page(student: &mut Student, point: Vec3) -> egui::Pos2 {
    let seen = student.editor().viewport().camera().project(point).unwrap();
    let stage = student.rect(image("Stage"));
    stage.center() + egui::vec2(seen.x, -seen.y) * stage.size() / 2.0
}

#[test]
fn a_creature_gets_four_legs_walks_and_is_there_after_a_reload() {
    let mut student = creature();
    student.double_click(button("Legs")).frames(PAUSE).press("Legs").finds(row("right_leg_2"));
    assert!(!student.has(row("left_leg_3")));
    student.press("Try its walk").wait_for("a step", |it| it.angles("blob.left_leg_2")[1] > 15.0);
    student
        .press("Done")
        .click(command("*walk*"))
        .assert_text("add blob = my_creature()\n\nblob.walk(*)\n");
    student.reload().play_to_end();
    assert!(student.position("blob").z > 0.3);
    assert_eq!(student.angles("blob.left_leg"), [0.0; 3]);
}

#[test]
fn a_shape_is_dragged_and_stretched_and_each_is_one_step_of_undo() {
    let mut student = creature();
    student.click(row("head")).press("Cone").finds(button("Back to head"));
    let cone = |student: &Student| model(student).shapes(1, None)[1].placing;
    let before = cone(&student);
    let middle = student.position("blob.head").as_vec3() + before.at + Vec3::Y * 0.02;
    let middle = on_page(&mut student, middle);
    student.drag_by(middle, 0.0, -40.0);
    let moved = cone(&student);
    assert!(moved.at.y > before.at.y + 0.05 && moved.at.x == 0.0, "{moved:?}");
    student.drag_by(image("Drag to size"), 120.0, 0.0);
    assert!((cone(&student).scale.x / before.scale.x - 2.0).abs() < 0.2);
    assert_eq!(cone(student.keys("Control+z")), moved);
    assert_eq!(cone(student.keys("Control+z")), before);

    student.click(setting(field("Size y"))).enter("0.6").click(setting(button("Mirror")));
    let shape = model(&student).shapes(1, None).remove(1);
    assert!(
        shape.is_mirrored && shape.placing.at.x > 0.0 && shape.placing.scale.y == 0.5,
        "{shape:?}"
    );
    student.click(setting(button("Remove this shape"))).finds(button("Legs"));
    assert_eq!(model(&student).shapes(1, None).len(), 1);
}

#[test]
fn a_limb_that_is_dragged_slides_over_the_body_with_its_twin() {
    let mut student = creature();
    student.press("Wings").frames(5);
    let before = student.position("blob.left_wing").as_vec3();
    let from = on_page(&mut student, before + Vec3::new(0.3, 0.12, 0.0));
    student.drag_by(from, 25.0, 25.0);
    let [left, right] =
        ["left", "right"].map(|side| student.position(&format!("blob.{side}_wing")).as_vec3());
    assert!(left.distance(before) > 0.04 && left.x < 0.3, "{before} to {left}");
    assert_eq!(right, left.with_x(-left.x));
}

#[test]
fn a_built_in_character_is_changed_as_a_copy_and_downloaded_as_gltf_that_opens_again() {
    let mut student = student("add tom = cat()\nadd kit = cat(x=1)\n\ntom.walk(2)\n");
    student
        .click(part("tom"))
        .press("The model of tom")
        .choose("Open the model maker")
        .press("Wings");
    student.assert_text("add tom = my_cat()\nadd kit = cat(x=1)\n\ntom.walk(2)\n");
    let triangles = model(&student).report.triangles;
    let (name, zip) = student.press("Joints").press("Download as glTF").download();
    student.press("Done").play_to_end();

    let mut other = newcomer();
    other.drop_files(&[(&name, &zip)]).wait_for("the cat", |it| it.text().contains("my_cat"));
    let saved = model(other.frames(3));
    assert_eq!(
        (saved.report.triangles, saved.face.is_some(), saved.shapes(0, None).len()),
        (triangles, true, 0)
    );
}

#[test]
fn the_gallery_is_searched_by_name_by_everyday_words_and_by_shelf() {
    let mut student = newcomer();
    student.press("Scene room");
    for (typed, first) in
        [("DRAG", "Dragon"), ("soccer", "*"), ("tortose", "Tortoise"), ("forest", "*")]
    {
        student
            .click(field("Search the gallery"))
            .keys("Control+a")
            .types(typed)
            .finds(item(first));
        assert!(!student.has(item("Person")), "{typed}");
    }
    student
        .finds(item("Glade"))
        .keys("Control+a")
        .types("zzzz")
        .sees("Nothing here is called “zzzz”*");
    student.press("Props").press("All shelves").choose("Food").finds(item("Pizza"));
    assert!(!student.has(item("Bed")));
    student.click(item("Apple")).assert_text("add apple = apple()\n");
}

#[test]
fn a_ready_place_furnishes_a_bare_scene_and_the_next_can_be_a_place_of_its_own() {
    let start = "add ada = humanoid()\nscene(sky=night)\n\nada.walk(1)\n";
    let mut student = student(start);
    student.press("Scene room").press("Places").double_click(item("Bedroom"));
    student.wait_for("a bed", |it| it.text().contains("bed("));
    let furnished = student.text();
    assert_eq!([furnished.matches("scene(").count(), furnished.matches("place ").count()], [1, 0]);

    student
        .frames(PAUSE)
        .click(item("Bedroom"))
        .frames(PAUSE)
        .choose("Add it as another place")
        .assert_text("add ada = humanoid()\n*place place_1:\n*place bedroom*");
    assert_eq!(student.text().matches("= camera(").count(), 2);
    student.press("Code room").play_to_end().press("Stop");
    assert_eq!(student.editor().session().workspace.diagnostics, []);
    student.keys("Control+z").assert_text(&furnished).keys("Control+z").assert_text(start);
}

#[test]
fn every_ready_place_has_a_picture_and_no_fault() {
    let places = newcomer().editor().session().workspace.site.places.clone();
    assert_eq!(places.len(), 11);
    for place in places {
        assert!(read(&runaway_editor::site::place_picture(&place)).len() > 1000);
        let mut student = newcomer();
        student.press("Places").click(item(&runaway_editor::site::place_title(&place)));
        student.wait_for(&place, |it| it.text().contains("scene(") && it.editor().is_ready());
        assert_eq!(student.editor().session().workspace.diagnostics, [], "{place}");
    }
}

#[test]
fn a_set_opens_on_its_cast_and_the_play_room_moves_none_of_it() {
    let start = "add home = cottage(z=-5)\nadd tom = cat()\n";
    let mut student = student(start);
    let session = student.editor().session();
    let selected = session.selection.things(&session.workspace);
    assert_eq!(selected[0].name.as_str(), "tom");

    student.press("Play room").frames(2);
    assert!(student.editor().viewport().frame().borrow().cursor.is_none());
    let before = student.editor().viewport().camera().yaw_degrees;
    let wall = on_page(&mut student, Vec3::new(0.0, 1.5, -5.0));
    student.drag_by(wall, 80.0, 0.0).assert_text(start);
    assert!((student.editor().viewport().camera().yaw_degrees - before).abs() > 10.0);
}

#[test]
fn a_ready_place_is_swapped_for_another_but_for_what_the_program_uses() {
    let start = "add toy = ball()\nadd old = tree(x=4)\n\ntoy.move(up, 1)\n";
    let mut student = student(start);
    student.press("Scene room").press("Places");
    for (place, comes, goes) in [("Bedroom", "bed(", "tree("), ("Beach", "parasol(", "bed(")] {
        student.frames(PAUSE).click(item(place)).choose("Use it instead of this scenery");
        student.wait_for(place, |it| it.text().contains(comes));
        let text = student.text();
        assert!(text.starts_with("add toy = ball()") && !text.contains(goes), "{text}");
        assert_eq!([text.matches("scene(").count(), text.matches("add camera =").count()], [1, 1]);
        let camera = text.lines().find(|line| line.starts_with("add camera")).unwrap();
        let file = read(&runaway_editor::site::place_path(&place.to_lowercase()));
        assert!(String::from_utf8_lossy(&file).contains(camera), "{camera}");
        student.wait_for("the place's own view", |it| {
            it.editor().viewport().camera().eye().distance(it.position("camera").as_vec3()) < 0.01
        });
    }
    student.keys("Control+z").keys("Control+z").assert_text(start);
}

#[test]
fn a_cat_with_no_tail_still_pounces() {
    let mut student = student("add tom = cat()\n\ntom.pounce(1)\n");
    student.press("The model of tom").choose("Open the model maker");
    student.click(row("tail")).press("Remove tail").press("Done").play_to_end();
    assert!(student.position("tom").z > 0.5);
}

#[test]
fn a_new_shape_takes_the_keyboard_and_delete_and_escape_work_on_it() {
    let mut student = creature();
    student.press("Cone").finds(button("Back to my_creature")).keys("Escape").finds(button("Legs"));
    student.frames(PAUSE).press("Cone 2").finds(button("Mirror")).keys("Delete");
    assert_eq!(model(student.finds(button("Legs"))).shapes(0, None).len(), 1);
}

#[test]
fn a_shape_for_a_person_goes_on_their_chest_and_a_walk_warns_of_nothing() {
    let mut student = student("add ada = person()\n\nada.walk(2)\n");
    student.play_to_end();
    assert!(!student.has(words("*add up*")));
    student.press("The model of ada").choose("Open the model maker");
    student.press("Ball").finds(button("Back to upper_body"));
}
