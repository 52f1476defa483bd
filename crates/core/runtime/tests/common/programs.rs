//! Random programs with random numbers, events and input. The function `twirl` is their last block.

use proptest::prelude::*;
use runaway_program::table::Choice;

fn command() -> impl Strategy<Value = String> {
    let what = prop::sample::select(vec![
        "a.yaw(random(-200, 200), ",
        "a.move(forward, 1.3, ",
        "b.move(left, n % 3, ",
        "b.face(a, ",
        "b.face(pointer, ",
        "b.move_towards(pointer, 0.7, ",
        "c.move_towards(a.head, 9, ",
        "a.move(ahead, 0.4, ",
        "a.upper_body.head.pitch(47, ",
        "a.lower_body.left_leg.roll_to(-80, ",
        "a.reset(",
        "a.upper_body.colour(blue, ",
        "b.opacity(random(0, 9) / 9, ",
        "b.hide(",
        "b.show(",
        "a.size(random(1, 3) / 2, ",
        "c.stretch(1.5, ",
        "a.head.size(random(1, 4) / 2, ",
        "a.feel(pick([\"sad\", \"calm\", \"laughing\"]), ",
        "a.look_at(b, ",
        "a.look_ahead(",
        "camera.look_at(c, ",
        "camera.follow(a, ",
        "camera.zoom(2, ",
        "camera.glide_to(b, ",
        "sun.brightness(0.5, ",
        "sun.switch_off(",
        "sun.switch_on(",
        "sky(night, ",
        "ground(\"own.png\", ",
        "weather(storm, ",
        "fog(0.3, ",
        "b.keep_facing(a, ",
        "a.upper_body.head.keep_facing(b, ",
        "a.follow_path([[1, n % 4], [-1, 2]], wrap=n > 1, ",
        "b.move_to(a.x, 0, a.z, ",
        "a.say(a.distance_to(b) + \" \" + a.touching(b), ",
    ]);
    let timed =
        (what, 0..700, prop::sample::select(Choice::Ease.words())).prop_map(|(what, ms, ease)| {
            format!("{what}seconds={}, ease={ease})", f64::from(ms) / 1000.0)
        });
    let other = prop::sample::select(vec![
        "n += 1",
        "s.write(time)",
        "camera.cut_to(a.upper_body)",
        "lightning()",
        "c.burst(confetti)",
        "a.upper_body.head.burst(fire, size=2)",
        "shake_camera(0.5, seconds=0.2)",
        "fade_out(colour=white, seconds=0.3)",
        "fade_in(seconds=0.1)",
        "ground(none, seconds=0.1)",
        "print(c.seat_place, b.auto_walking)",
        "play_sound(pop)",
        "c.make_sound(ding)",
        "play_note(random(50, 70), seconds=0.1)",
        "stop_sounds()",
        "a.wear(top=jacket, wheelchair=n % 2 == 1)",
        "a.wear_anything()",
        "print(a.wearing(\"hair\"), a.feeling, a.top)",
        "a.voice(own)",
        "a.speak(\"own.\" + \"wav\", n)",
        "music(party)",
        "stop_music()",
        "play_beats(64, 0.25)",
        "rest(0.25)",
        "tempo(random(60, 200))",
        "play_drum(clap, 0.25)",
        "wait_for_beat()",
        "a.upper_body.left_arm.hold(c)",
        "s.ride(b)",
        "c.let_go()",
        "b.stop_facing()",
        "c.drop(bounce=0.2)",
        "c.throw(random(1, 4), 60, bounce=0.3)",
        "b.curve(yaw, [[0.1, 9], [0.3, n], [0.5, 0]], kind=subdivision, wrap=true)",
        "a.curve(forward, [[0, 0], [0.3, 2]])",
        "a.curve(turn, [[0, 0], [0.2, 70]])",
        "a.curve(colour, [[0, \"red\"], [0.2, \"blue\"]])",
        "append(made, c.copy())",
        "made[len(made) - 1].remove()",
        "print([c.copies, made[0].exists, a.size, b.opacity])",
        "twirl(b, random(1, 90))",
        "append(log, time + \"s\")",
        "send(\"go\")",
        "a.keep_on_ground(n % 2 == 0)",
        "wait_until(time > n / 9)",
        "print(key_down(\"a\"))",
        "a.walk(1)",
        "b.scuttle(1)",
        "a.lives += 1",
        "print(f\"{a.lives} {pointer.x} {pointer.pressed} {log[-2:]}\")",
        "log.insert(0, pick(shuffle([1, 2, 3])) ** 2 // random_decimal(1, 2))",
        "send(\"each\", n)",
        "log.append(ask(\"Who?\").upper())",
        "n += a.ask_number(\"How many?\")",
        "print(choose(\"Which?\", [2, 3]))",
        "show_button(\"Go\")",
        "hide_button(\"Go\")",
        "b.draggable(n % 2 == 0)",
        "a.left_arm.hand.pen_down(red)",
        "b.pen_down(blue, width=0.1)",
        "b.pen_up()",
        "clear_drawing()",
        "plot(\"n\", n)",
        "a.physics(n % 3 < 2)",
        "a.leap(0.6)",
        "a.steer()",
        "a.stop_steering()",
        "a.walk_to(s, speed=4)",
        "b.solid(n % 2 == 0)",
        "b.auto_walk(true)",
        "c.push(left, 2)",
        "c.pushable(true)",
        "c.weightless(n % 2 == 0)",
        "gravity(n % 3 * 5)",
        "step.move(up, 0.2, seconds=0.23)",
        "camera.track(a, pick([\"behind\", \"above\", \"side\", \"eyes\"]))",
        "go_to(pick([\"yard\", \"hall\"]), seconds=n % 2 / 3)",
        "print(place, a.on_ground)",
        "if time < 2 and random(1, 3) == 1:\n restart()",
    ]);
    prop_oneof![3 => timed, 2 => other.prop_map(str::to_owned)]
}

fn script() -> impl Strategy<Value = String> {
    command().prop_recursive(3, 16, 4, |inner| {
        let head = prop::sample::select(vec![
            "simultaneous",
            "iterative",
            "meanwhile",
            "repeat 3",
            "while time < 2",
            "if a.x > b.x",
            "if key_down(\"a\") or twirl(a, 5) < n",
            "for k in [1, 2]",
            "simultaneous for k in [1, 2]",
        ]);
        (head, prop::collection::vec(inner, 1..4))
            .prop_map(|(head, body)| format!("{head}:\n {}", body.join("\n").replace('\n', "\n ")))
    })
}

pub fn program() -> impl Strategy<Value = String> {
    let line = || command().prop_map(|command| command.replace('\n', "\n "));
    ([script(), script()], [(); 5].map(|()| line()), [(); 4].map(|()| line())).prop_map(
        |([one, two], [key, message, every, touch, click], [each, copy, met, button])| {
            let handlers = format!(
                "\
on key(\"a\"):
 {key}
on message(\"go\"):
 wait(0.01)
 {message}
on every(0.37):
 {every}
on touch(a, b):
 {touch}
on click(b):
 {click}
on message(\"each\") as value:
 wait(0.2 + value % 3 / 10)
 {each}
on copy(c) as it:
 it.move(left, 0.3, seconds=0.3)
 {copy}
on near(b, c, 1) as it:
 it.yaw(20, seconds=0.4)
 {met}
on button(\"Go\"):
 {button}
on arrive(hall):
 n += 1
def twirl(who, by=3):
 who.yaw(by, seconds=0.11)
 return by"
            );
            format!(
                "\
add a = person(age=child)
add b = spider(x=1.2)
add c = ball(x=0.8, y=1.5)
add s = sign(z=1)
add camera = camera()
add sun = sun()
scene(fog=0.1)
add step = box(z=1.2, height=0.2, solid=true)
place yard:
 add fence = wall(z=2, width=4, solid=true, copies=[[-2, 0, -2, 90]])
place hall:
 scene(ground=floor)
 add load = crate(x=-1.2, y=1, physics=true)
n = 0
log = []
a.lives = 3
made = [c.copy()]
show_button(\"Go\")
b.draggable(true)
{one}
{two}
{handlers}"
            )
        },
    )
}
