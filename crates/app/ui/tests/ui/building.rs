//! The Scene room as a set builder.

use egui::{Modifiers, Pos2, vec2};
use glam::Vec3;

use crate::student::*;

const YARD: &str = "\
add a = crate(x=-2, solid=true)
add b = crate(x=2, solid=true)
add c = ball(z=3)
";

fn builder(program: &str) -> Student {
    builder_on(Device::LAPTOP, program)
}

fn builder_on(device: Device, program: &str) -> Student {
    let mut student = Student::open(Default::default(), device, program);
    student.press("Scene room").press("View from above").frames(60);
    student
}

/// Where a point of the scene is on the page.
fn spot(student: &mut Student, x: f32, y: f32, z: f32) -> Pos2 {
    let stage = student.rect(image("Stage"));
    let seen = student.editor().viewport().camera().project(Vec3::new(x, y, z)).unwrap();
    stage.center() + vec2(seen.x, -seen.y) * stage.size() / 2.0
}

fn drag(student: &mut Student, [x, z]: [f32; 2], [to_x, to_z]: [f32; 2]) -> &mut Student {
    let (from, to) = (spot(student, x, 0.0, z), spot(student, to_x, 0.0, to_z));
    student.drag(from, to)
}

fn pick(student: &mut Student, x: f32, z: f32) -> &mut Student {
    let point = spot(student, x, 0.4, z);
    student.frames(30).click(point)
}

#[test]
fn a_wall_or_a_floor_is_one_drag_one_line_and_one_undo() {
    let mut student = builder(YARD);
    drag(student.press("Draw walls"), [-2.0, -2.0], [2.0, -2.0]);
    let walled = format!("{YARD}add wall = wall(z=-2, width=4.2, solid=true)\n");
    student.assert_text(&walled);
    drag(student.press("Draw floors"), [-1.0, 1.0], [1.0, 2.0]);
    student.assert_text(&format!("{walled}add floor* = floor(z=1.5, width=2, solid=true)\n"));
    student.press("Undo").assert_text(&walled).press("Undo").assert_text(YARD);
    student.press("Redo").reload().assert_text(&walled);
}

#[test]
fn walls_are_drawn_by_finger_and_by_keys() {
    let mut student = builder_on(Device::TABLET, YARD);
    student.press("Draw walls");
    let [from, middle, to] = [-2.0, 0.0, 1.0].map(|z| spot(&mut student, 0.0, 0.0, z));
    student.touch(from).slide(middle).slide(to).lift();
    student.assert_text(&format!("{YARD}add wall = wall(z=-0.5, yaw=90, width=3.2, solid=true)\n"));

    let mut student = builder(YARD);
    student.press("Draw walls").frames(3);
    student.keys("Enter ArrowRight ArrowRight Enter ArrowUp ArrowUp ArrowUp ArrowUp Enter Enter");
    student.assert_text(&format!("{YARD}add wall = wall(*width=1.2, solid=true)\nadd wall_2 = wall(*yaw=90, width=2.2, solid=true)\n"));
    assert!(student.keys("Escape").is_selected(button("Move things")));
}

#[test]
fn the_handles_lift_turn_size_and_stretch_in_one_step_each() {
    let program = "add a = crate(solid=true)\n";
    let mut student = student(program);
    student.press("Scene room").frames(30);
    for (handle, by, setting) in [
        ("Drag to lift", vec2(0.0, -60.0), "y=0.*"),
        ("Drag to turn", vec2(45.0, 0.0), "yaw=45"),
        ("Drag to size", vec2(60.0, -60.0), "size=2"),
        ("Drag to change the height", vec2(0.0, -60.0), "height=1.*"),
    ] {
        student.drag_by(image(handle), by.x, by.y);
        student.assert_text(&format!("add a = crate({setting}, solid=true)\n"));
        student.press("Undo").assert_text(program).frames(30);
    }
}

#[test]
fn the_keys_lift_turn_and_size() {
    let mut student = builder(YARD);
    pick(&mut student, 2.0, 0.0).keys("W W S Q Shift+E");
    student.assert_text("*add b = crate(x=2, y=0.25, yaw=15, size=1.25, solid=true)\n*");
}

#[test]
fn a_thing_that_is_dragged_over_a_solid_one_sits_on_it() {
    let mut student = builder(YARD);
    let (from, to) = (spot(&mut student, 0.0, 0.0, 3.0), spot(&mut student, 2.0, 1.0, 0.0));
    student.drag(from, to).assert_text("*add c = ball(x=*, y=1*)\n");
}

#[test]
fn many_things_are_moved_grouped_copied_and_locked_together() {
    let mut student = builder(YARD);
    drag(student.press("Select many"), [-3.0, -1.0], [3.0, 1.0]).sees("2 selected");
    student.press("Arrange").choose("Group*").press("Move things");
    let grouped = student.text();
    assert_eq!(grouped.matches("group=\"").count(), 2);

    pick(&mut student, 0.0, 3.0);
    drag(&mut student, [2.0, 0.0], [2.0, -1.5]);
    assert!(student.position("a").z < -1.0 && student.position("a").z == student.position("b").z);
    student.press("Undo").assert_text(&grouped).frames(30);

    pick(&mut student, 2.0, 0.0).keys("Control+D");
    assert!(student.has_part("crate") && student.has_part("crate_2"));
    student.keys("Delete Delete").assert_text(&grouped);

    pick(&mut student, 2.0, 0.0).keys("K");
    let locked = student.text();
    assert_eq!(locked.matches("locked=true").count(), 2);
    drag(&mut student, [2.0, 0.0], [2.0, -1.5]).keys("Delete").assert_text(&locked);
}

#[test]
fn shift_adds_to_the_selection_and_a_cut_is_pasted_in_another_place() {
    let mut student = builder(YARD);
    pick(&mut student, 2.0, 0.0).hold(Modifiers::SHIFT);
    pick(&mut student, -2.0, 0.0).hold(Modifiers::NONE);
    student.press("Arrange").choose("Cut*").assert_text("add c = ball(z=3)\n");
    student.press("Add a place").press("Arrange").choose("Paste*");
    student.assert_text("*\nplace *:\n    add a = crate(*)\n    add b = crate(*)\n");
}

#[test]
fn a_scatter_is_one_line_and_the_eraser_thins_it() {
    let mut student = builder(YARD);
    pick(&mut student, 0.0, 3.0).press("Scatter copies");
    let copies = |student: &Student| student.text().matches('[').count();
    drag(&mut student, [-3.0, -2.0], [3.0, -2.0]);
    let scattered = copies(&student);
    assert!(scattered > 5 && student.text().lines().count() == 3);
    drag(student.press("Erase copies"), [0.0, -2.0], [3.0, -2.0]);
    assert!((2..scattered).contains(&copies(&student)));
    student.press("Undo").press("Undo").assert_text(YARD);
}

#[test]
fn a_tab_shows_its_place_and_new_things_go_there() {
    let program = "\
add ada = humanoid()
place park:
    add oak = tree(x=3)
place cave:
    add rock = ball(x=-3)

go_to(cave)
";
    let mut student = builder(program);
    student.press("cave").press("Dog").frames(10);
    student.assert_text("*    add rock = ball(x=-3)\n    add * = dog(*)\n\ngo_to(cave)\n");
    assert_eq!(student.sample()["scene"]["place"], "cave");
    student.press("More for cave").choose("Rename cave*").enter("mine");
    student.assert_text("*place mine:*go_to(mine)\n");
    student.press("More for mine").choose("Start the program here");
    student.assert_text("add ada = humanoid()\nplace mine:*place park:*");
    student.press("More for mine").choose("Remove mine").loses(button("mine"));
    student.press("Undo").finds(button("mine"));
}

#[test]
fn the_monitor_says_what_stopped_a_walker_and_why_a_leap_did_nothing() {
    let mut student = student(
        "add ada = humanoid(physics=true)\nadd wall = wall(z=2, solid=true)\n\nada.move(forward, 4)\nada.leap(1)\nwait(0.1)\nada.leap(1)\n",
    );
    student.play_to_end().sees("*ada was stopped by wall*");
    student.sees("*leap did nothing: ada is in the air*");
}

const TWO_PLACES: &str = "\
add ada = humanoid()
place park:
    add oak = tree(x=3)
place cave:
    add rock = ball(x=-3)
";

#[test]
fn work_in_one_place_leaves_the_hero_in_all_of_them() {
    let mut student = builder(TWO_PLACES);
    pick(&mut student, 3.0, 0.0).press("cave").keys("Delete").assert_text(TWO_PLACES);
    student.keys("Control+A Delete");
    assert!(student.has_part("ada") && !student.text().contains("rock"));
    pick(student.press("Undo"), 0.0, 0.0).press("Arrange").choose("Cut*");
    student.press("Arrange").choose("Paste*");
    assert!(student.text().lines().any(|line| line == "add ada = humanoid()"));
}

#[test]
fn a_chain_of_walls_ends_at_undo_at_play_and_at_a_tap_near_its_end() {
    let ends: [fn(&mut Student, Pos2); 3] = [
        |student, _| _ = student.press("Undo").press("Redo"),
        |student, _| _ = student.press("Play").frames(3).press("Stop").frames(60),
        |student, last| _ = student.tap(last + vec2(14.0, 0.0)),
    ];
    for end in ends {
        let mut student = builder_on(Device::TABLET, YARD);
        student.press("Draw walls");
        let [a, b, c] = [-2.0, 0.0, 2.0].map(|x| spot(&mut student, x, 0.0, -2.0));
        student.tap(a).frames(20).tap(b).frames(20);
        end(&mut student, b);
        assert_eq!(student.frames(20).tap(c).text().matches("= wall(").count(), 1);
    }
}

#[test]
fn on_a_phone_the_tools_leave_the_picture_clear() {
    let mut student = builder_on(Device::PHONE, YARD);
    let picture = student.rect(image("Stage"));
    for name in ["Add a place", "Arrange"] {
        assert!(!student.rect(button(name)).intersects(picture), "{name}");
    }
    student.press("Building tools").choose("Draw walls");
    let [from, middle, to] = [-2.0, 0.0, 1.0].map(|z| spot(&mut student, 0.0, 0.0, z));
    student.touch(from).slide(middle).slide(to).lift().assert_text("*add wall = wall(*");
}
