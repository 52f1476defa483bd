//! Panels that are kept from frame to frame of a run look and act as if they were not.

use egui::{Event, Modifiers, PointerButton, Pos2, Rect, Shape, vec2};

use crate::student::*;

const STORY: &str = "\
add ada = humanoid()
add sid = spider(x=2)
ada.yaw(90, seconds=0.8)
repeat 2:
    ada.say(\"Ωμέγα, жук\", seconds=0.5)
    simultaneous:
        ada.head.pitch(200, seconds=0.6)
        sid.move(forward, 1, seconds=0.4)
wait(60)
";

/// The first has its panels kept, and the second has all of them shown afresh in every frame.
struct Twins([Student; 2]);

impl Twins {
    fn new(begin: impl Fn() -> Student) -> Self {
        Self([begin(), begin()])
    }

    /// Checks that both are painted the same, and returns whether anything was kept.
    #[track_caller]
    fn frame(&mut self, events: &[Event]) -> bool {
        let [calm, woken] = &mut self.0;
        let kept = calm.unmirrored_frame(events.to_vec(), false);
        let afresh = woken.unmirrored_frame(events.to_vec(), true);
        let texts = |all: &[egui::epaint::ClippedShape]| {
            all.iter().filter(|clipped| matches!(clipped.shape, Shape::Text(_))).count()
        };
        let has_kept = texts(&kept) < texts(&afresh);
        let (kept, afresh) = (calm.triangles(kept), woken.triangles(afresh));
        let unlike = kept.iter().zip(&afresh).find(|(own, other)| own != other);
        assert_eq!((unlike, kept.len()), (None, afresh.len()), "at {} s", calm.time());
        has_kept
    }

    /// How many of so many frames had anything kept.
    #[track_caller]
    fn frames(&mut self, count: usize) -> usize {
        let mut kept = 0;
        for _ in 0..count {
            kept += usize::from(self.frame(&[]));
        }
        kept
    }
}

fn playing(device: Device) -> Student {
    let mut student = Student::open(Default::default(), device, STORY);
    student.press("Play");
    student
}

fn press(pos: Pos2, pressed: bool) -> [Event; 2] {
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    [Event::PointerMoved(pos), Event::PointerButton { pos, button, pressed, modifiers }]
}

#[test]
fn a_run_is_painted_the_same_whether_or_not_its_panels_are_kept() {
    for device in [Device::CHROMEBOOK, Device::UPRIGHT_TABLET, Device::PHONE] {
        let kept = Twins::new(|| playing(device)).frames(80);
        assert!(kept > 50, "{kept} on {}", device.size);
    }
}

#[test]
fn text_and_a_lessons_ring_go_on_showing() {
    let mut both = Twins::new(|| {
        let mut student = student(STORY);
        student.press("Both").press("Play");
        student
    });
    assert!(both.frames(30) > 15);
    let mut lesson = Twins::new(|| {
        let mut student = newcomer();
        student.press("Start lesson 1").press("move forward 1 m").press("move forward 1 m");
        student.press("Play");
        student
    });
    assert!(lesson.frames(30) > 15);
}

#[test]
fn a_press_with_no_warning_finds_what_has_been_kept() {
    let mut twins = Twins::new(|| playing(Device::LAPTOP));
    let [block, _] = twins.0.each_mut().map(|it| it.point(command("yaw 90°, turn left")));
    twins.frames(10);
    assert!(twins.frame(&[]));
    twins.frame(&press(block, true));
    twins.frame(&press(block, false));
    twins.frames(40);
    twins.0[0].assert_text("*wait(60)*ada.yaw(90*");
}

#[test]
fn a_scroll_bar_under_the_pointer_does_not_blink() {
    for name in ["Program", "Commands"] {
        let mut twins = Twins::new(|| playing(Device::CHROMEBOOK));
        let [corner, _] = twins.0.each_mut().map(|it| it.rect(region(name)).right_bottom());
        twins.frame(&[Event::PointerMoved(corner - vec2(14.0, 4.0))]);
        assert!(twins.frames(50) > 25, "{name}");
    }
}

#[test]
fn a_moving_pointer_wakes_only_what_it_passes_over() {
    let mut twins = Twins::new(|| playing(Device::LAPTOP));
    let [stage, _] = twins.0.each_mut().map(|student| student.rect(region("Scene")));
    let mut sweep = |from: Pos2, to: Pos2| {
        let places = (0..30_u8).map(|step| from.lerp(to, f32::from(step) / 30.0));
        places.filter(|&place| twins.frame(&[Event::PointerMoved(place)])).count()
    };
    let sky = stage.min + vec2(30.0, 30.0);
    assert!(sweep(sky, sky + vec2(90.0, 0.0)) > 20);
    let page = Rect::from_min_size(Pos2::ZERO, Device::LAPTOP.size);
    sweep(page.left_top(), page.right_bottom());
    sweep(page.right_top(), page.left_bottom());
    sweep(page.left_center(), page.right_center());
}

#[test]
fn the_monitor_scrolls_only_while_the_run_is_paused() {
    let source =
        format!("for n in range(9):\n    print(n, \"{}\")\nwait(60)", "on and ".repeat(40));
    let mut student = student(&source);
    student.press("Play").frames(20);
    let monitor = student.rect(region("Traversal Monitor"));
    let moves = |student: &mut Student| {
        let line = words("*8 on and*").within("Traversal Monitor");
        let before = student.rect(line.clone());
        student.hover(monitor.center());
        (0..8).any(|_| student.wheel(vec2(0.0, 20.0)).frames(1).rect(line.clone()) != before)
    };
    assert!(!moves(&mut student));
    assert!(moves(student.press("Pause")));
}

#[test]
fn a_tooltip_comes_and_stays_while_the_pointer_rests() {
    let mut twins = Twins::new(|| playing(Device::LAPTOP));
    let [cog, _] = twins.0.each_mut().map(|student| student.point(button("Settings")));
    twins.frames(5);
    twins.frame(&[Event::PointerMoved(cog)]);
    twins.frames(30);
    assert_eq!(twins.frames(10), 0);
}
