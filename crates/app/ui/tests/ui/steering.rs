//! The examples that are steered can be won, by keys and by touch.

use egui::{Event, Key, Pos2, TouchDeviceId, TouchId, TouchPhase, vec2};
use glam::{DVec2, Vec3Swizzles as _};

use crate::student::*;

const ARROWS: [(Key, DVec2); 4] = [
    (Key::ArrowLeft, DVec2::NEG_X),
    (Key::ArrowRight, DVec2::X),
    (Key::ArrowUp, DVec2::Y),
    (Key::ArrowDown, DVec2::NEG_Y),
];

/// Someone who watches the screen and steers for a point.
struct Gamer {
    student: Student,
    hero: &'static str,
    /// The middle of the stick, on a touch screen.
    stick: Option<Pos2>,
    held: [bool; 4],
}

impl Gamer {
    fn each(example: &str, hero: &'static str) -> [Self; 2] {
        [Device::LAPTOP, Device::TABLET].map(|device| {
            let mut student = visitor(device, &format!("assets/examples/{example}.rwy"));
            student.press("Play").frames(30);
            let stick = device.is_touch.then(|| student.point(image("Stick to steer with")));
            stick.inspect(|&middle| _ = student.touch(middle));
            Self { student, hero, stick, held: [false; 4] }
        })
    }

    fn tilt(&mut self, tilt: DVec2) {
        if let Some(middle) = self.stick {
            self.student.slide(middle + 45.0 * vec2(tilt.x as f32, -tilt.y as f32));
            return;
        }
        for ((key, way), held) in ARROWS.into_iter().zip(&mut self.held) {
            match (std::mem::replace(held, tilt.dot(way) > 0.38), *held) {
                (false, true) => _ = self.student.key_down(key),
                (true, false) => _ = self.student.key_up(key),
                _ => {}
            }
        }
        self.student.frames(1);
    }

    /// Steers for a point of the ground until `is_done`.
    #[track_caller]
    fn steer_until(&mut self, [x, z]: [f64; 2], is_done: impl Fn(&Student) -> bool) {
        let mut before = self.student.position(self.hero).xz();
        for _ in 0..600 {
            if is_done(&self.student) {
                return self.tilt(DVec2::ZERO);
            }
            // It lets go a little early, as a player learns to.
            let at = self.student.position(self.hero).xz();
            let way = DVec2::new(x, z) - at - 2.0 * (at - std::mem::replace(&mut before, at));
            let (sin, cos) = self.student.angles("camera")[0].to_radians().sin_cos();
            let seen = DVec2::new(way.y * sin - way.x * cos, way.x * sin + way.y * cos);
            self.tilt(if way.length() < 0.15 { DVec2::ZERO } else { seen.normalize() });
        }
        panic!("stuck at {} on the way to {x}, {z}", self.student.position(self.hero));
    }

    #[track_caller]
    fn go(&mut self, [x, z]: [f64; 2]) {
        let hero = self.hero;
        self.steer_until([x, z], |it| it.position(hero).xz().distance(DVec2::new(x, z)) < 0.3);
    }

    /// Leaps along the X axis, and lands.
    #[track_caller]
    fn hop(&mut self, x: f64) {
        if self.stick.is_some() {
            let pos = self.student.point(button("*space*"));
            for phase in [TouchPhase::Start, TouchPhase::End] {
                let (device_id, id) = (TouchDeviceId(0), TouchId(2));
                self.student.send([Event::Touch { device_id, id, phase, pos, force: None }]);
                self.student.frames(1);
            }
        } else {
            self.student.keys("Space");
        }
        let landed = self.student.time() + 1.3;
        self.steer_until([x, 0.0], |it| it.time() > landed);
        let at = self.student.position(self.hero);
        assert!((at.x - x).abs() < 1.0, "a leap for {x} ended at {at}");
    }

    fn wait_until(&mut self, what: &str, is_true: impl Fn(&Student) -> bool) {
        self.student.wait_for(what, is_true);
    }
}

#[test]
fn the_maze_has_a_way_out_and_times_it() {
    for mut gamer in Gamer::each("hedge-maze", "ada") {
        for corner in [[-4, 0], [-2, 0], [-2, 4], [4, 4], [4, 2], [0, 2], [0, 0], [4, 0], [4, -5]] {
            gamer.go(corner.map(f64::from));
        }
        gamer.steer_until([4.0, -6.5], |it| it.has(words("*You got out in * seconds!*")));
        assert!(gamer.student.variable("seconds").as_f64().unwrap() > 7.0);
    }
}

#[test]
fn both_levels_over_the_lava_can_be_crossed() {
    for mut gamer in Gamer::each("over-the-lava", "ada") {
        gamer.go([1.0, 0.0]);
        gamer.hop(2.5);
        gamer.hop(5.0);
        gamer.wait_until("the ferry to leave", |it| it.position("ferry").x > 11.0);
        gamer.wait_until("the ferry", |it| it.position("ferry").x < 9.5);
        gamer.hop(7.8);
        gamer.wait_until("the far side", |it| it.position("ferry").x > 11.8);
        gamer.hop(15.0);
        gamer.steer_until([19.0, 0.0], |it| it.sample()["scene"]["place"] == "castle");
        gamer.student.frames(40);
        gamer.go([2.6, 0.0]);
        gamer.wait_until("the lift to rise", |it| it.position("lift").y > 3.0);
        gamer.wait_until("the lift", |it| it.position("lift").y < 1.2);
        gamer.hop(5.0);
        gamer.go([5.4, 0.0]);
        gamer.wait_until("the top", |it| it.position("lift").y > 3.1);
        gamer.hop(8.5);
        gamer.hop(13.0);
        gamer.hop(17.5);
        gamer.steer_until([19.0, 0.0], |it| it.has(words("*You made it, with * coins!*")));
        assert!(gamer.student.variable("coins").as_f64().unwrap() >= 6.0);
    }
}

#[test]
fn each_crate_can_be_pushed_onto_a_mark() {
    for mut gamer in Gamer::each("crate-puzzle", "bolt") {
        let push = |gamer: &mut Gamer, way: &[[f64; 2]], load: &str, [x, z]: [f64; 2]| {
            way.iter().for_each(|&corner| gamer.go(corner));
            let mark = DVec2::new(x, z);
            gamer.steer_until([x, z], |it| it.position(load).xz().distance(mark) < 0.35);
        };
        push(&mut gamer, &[[-2.0, 1.8]], "crate", [-2.0, -2.3]);
        push(&mut gamer, &[[-1.0, 1.0]], "crate#1", [3.3, 1.0]);
        push(&mut gamer, &[[2.0, 0.1]], "crate#2", [2.0, -2.3]);
        push(&mut gamer, &[[3.3, -0.8], [3.3, -2.3]], "crate#2", [0.7, -2.3]);
        gamer.student.sees("*Every crate is home!*");
    }
}
