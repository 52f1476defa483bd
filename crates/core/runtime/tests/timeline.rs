#![cfg(test)]

mod common;

use proptest::prelude::*;
use proptest::strategy::ValueTree as _;
use proptest::test_runner::RngSeed;
use runaway_program::table::{COMMANDS, Category, Op, PartOp, ScriptOp};
use runaway_program::text;
use runaway_runtime::{
    Bar, Event, Input, Keep, Key, Moment, PartRef, Place, Reached, Run, Seen, Settings, Stops,
    Take, Time, Timeline,
};

fn after(seconds: f64) -> Moment {
    Moment::after(Time::from_seconds(seconds))
}

fn seek(timeline: &mut Timeline, moment: Moment) -> &Run {
    while !timeline.seek(moment, 5000) {}
    timeline.run()
}

fn worked_out(source: &str, is_closed: bool) -> Timeline {
    let mut timeline = Timeline::new(common::traced(source, is_closed), 0);
    while timeline.look_ahead(100_000) {}
    timeline
}

/// All that a panel can show of a moment.
fn shown(run: &Run) -> String {
    let running: Vec<_> = run.activities().collect();
    format!(
        "{:?}",
        (
            run.sample(),
            run.moment(),
            run.journal().entries(),
            running,
            run.levels(50),
            run.next_block(),
            run.outcome(),
            (run.question(), run.answer(), run.pointer(), run.chart()),
            (run.watched().collect::<Vec<_>>(), run.variables().collect::<Vec<_>>()),
            run.stage().strokes(run.now()).collect::<Vec<_>>(),
        )
    )
}

/// Those that have ended by then.
fn bars(timeline: &Timeline, seconds: f64) -> Vec<Bar> {
    let all = timeline.chart().lanes().concat();
    all.into_iter().filter(|bar| bar.end <= after(seconds).time).collect()
}

fn inputs() -> impl Strategy<Value = Vec<(Time, Input)>> {
    let key = Key::named("a").unwrap();
    let input = prop::sample::select(vec![
        Input::Press(key),
        Input::Release(key),
        Input::Click(PartRef::new(1, 1)),
        Input::Pointer { at: Place([12_000, 0, -5000]), is_pressed: true },
        Input::Pointer { at: Place([-7000, 0, 9000]), is_pressed: true },
        Input::Pointer { at: Place([3000, 0, 0]), is_pressed: false },
        Input::Button("Go".into()),
        Input::Answer("2".into()),
        Input::Answer("3".into()),
    ]);
    prop::collection::btree_map(1..4000_i64, input, 0..14)
        .prop_map(|all| all.into_iter().map(|(ms, input)| (Time(ms * 6000), input)).collect())
}

fn moments() -> impl Strategy<Value = Vec<Moment>> {
    // Many fall on instants at which blocks begin.
    let time = prop_oneof![
        (0..300_i64).prop_map(|tick| Time(tick * Time::TICK.0)),
        (0..5000_i64).prop_map(|ms| Time(ms * 6000)),
        Just(Time::ZERO)
    ];
    prop::collection::vec(
        (time, prop_oneof![0..6_u64, Just(u64::MAX)])
            .prop_map(|(time, step)| Moment { time, step }),
        1..12,
    )
}

/// Keeps the timeline taking snapshots.
const BUSY: &str = "\non every(0.13):\n m = 0\n repeat 4500:\n  m += 1";

/// Goes after a random program. Each `@` stands for two lines that an edit may change, and which
/// first run late: with frames, texts, lists, and variables on show, all in use.
const LATE: &str = "
meanwhile:
 words = [\"one\", \"two\" + n]
 show_variable(words)
 show_variable(a.lives)
 for word in words:
  simultaneous:
   iterative:
    print(word + later(c, word + \"!\"))
    @
   wait(0.3)
 @
def later(other, word):
 wait(0.7)
 if word == \"one!\":
  return a.touching(other) or a.touching(any(ball))
 @
 return word";

/// For each `@`, what is there.
fn late_lines() -> impl Strategy<Value = Vec<[&'static str; 2]>> {
    let lines = prop::sample::select(vec![
        ["# Nothing", "# yet"],
        ["a.yaw(10)", "b.yaw(20, seconds=0.2)"],
        ["a.yaw(11)", "b.yaw(20, seconds=0.2)"],
        ["added = \"new\"", "show_variable(added)"],
        ["b.legs_left = 8", "print(b.legs_left, \"legs\")"],
        ["for step in [1, 2]:", " c.move(up, step, seconds=0.1)"],
        ["if n < 3 and time > 1:", " a.say(\"late\", seconds=0.1)"],
        ["simultaneous:", " a.wave(1)"],
        ["b.draggable(false)", "stop()"],
    ]);
    prop::collection::vec(lines, 3)
}

/// Each line keeps its number, and so its id.
fn with_late_lines(source: &str, lines: &[[&str; 2]]) -> String {
    let mut lines = lines.iter();
    let late = LATE.lines().map(|line| match line.strip_suffix('@') {
        Some(indent) => lines.next().unwrap().map(|own| format!("{indent}{own}")).join("\n"),
        None => line.to_owned(),
    });
    // It comes first, so that the program cannot keep it from starting.
    source.replacen("\nshow_button", &(late.collect::<Vec<_>>().join("\n") + "\nshow_button"), 1)
        + BUSY
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::with_cases(100)
    })]

    #[test]
    fn seeking_anywhere_in_any_order_equals_playing_straight_there(
        source in common::programs::program(),
        seed: u64,
        is_closed: bool,
        dropped in inputs(),
        inputs in inputs(),
        moments in moments(),
    ) {
        let source = source + BUSY;
        let code = common::traced(&source, is_closed);
        let mut timeline = Timeline::new(code.clone(), seed);
        // It is played once, wound back to the middle, and played differently from there.
        let middle = Time::from_seconds(2.0);
        let first = inputs.iter().filter(|(time, _)| *time <= middle);
        let second = inputs.iter().filter(|(time, _)| *time > middle);
        let play = |timeline: &mut Timeline, (time, input): &(Time, Input)| {
            seek(timeline, Moment::after(*time - Time::UNIT));
            timeline.forget_future();
            timeline.input(*time, input.clone());
            timeline.look_ahead(50_000);
        };
        for input in first.chain(dropped.iter().filter(|(time, _)| *time > middle)) {
            play(&mut timeline, input);
        }
        seek(&mut timeline, Moment::after(middle));
        timeline.forget_future();
        for input in second {
            play(&mut timeline, input);
        }

        let settings = Settings { seed, keep: Keep::Story, attended: true };
        for moment in moments {
            let mut straight = Run::new(code.clone(), settings);
            let mut untraced = common::start(&source, settings);
            for (time, input) in &inputs {
                straight.input(*time, input.clone());
                untraced.input(*time, input.clone());
            }
            straight.advance_to(moment, &Stops::Nowhere, u32::MAX);
            prop_assert_eq!(
                shown(seek(&mut timeline, moment)),
                shown(&straight),
                "{:?}:\n{}",
                moment,
                source
            );
            untraced.play_to(moment.time);
            prop_assert_eq!(
                seek(&mut timeline, Moment::after(moment.time)).sample(),
                untraced.sample()
            );
        }

        seek(&mut timeline, after(5.0));
        let mut fresh = Timeline::of_take(code, timeline.take());
        prop_assert_eq!(shown(seek(&mut fresh, after(5.0))), shown(timeline.run()));
        prop_assert_eq!(bars(&timeline, 5.0), bars(&fresh, 5.0));
        prop_assert!(
            timeline
                .chart()
                .lanes()
                .iter()
                .all(|lane| lane.windows(2).all(|pair| pair[0].end <= pair[1].start))
        );
    }

    #[test]
    fn a_timeline_that_follows_edits_equals_one_that_is_played_afresh(
        source in common::programs::program(),
        versions in prop::collection::vec(late_lines(), 3),
        seed: u64,
        is_closed: bool,
        inputs in inputs(),
        moments in moments(),
    ) {
        let take = Take { seed, inputs };
        let code = |lines: &Vec<_>| common::traced(&with_late_lines(&source, lines), is_closed);
        let mut timeline = Timeline::of_take(code(&versions[0]), take.clone());
        for lines in &versions[1..] {
            seek(&mut timeline, after(4.0));
            timeline = timeline.with_code(code(lines));
        }
        let mut fresh = Timeline::of_take(code(&versions[2]), take);
        for moment in moments.into_iter().chain([after(5.0)]) {
            let [followed, afresh] = [&mut timeline, &mut fresh].map(|it| shown(seek(it, moment)));
            prop_assert_eq!(followed, afresh, "{:?}", moment);
        }
        prop_assert_eq!(bars(&timeline, 5.0), bars(&fresh, 5.0));
    }

    /// A run that may be held at every block takes none of the shortcuts.
    #[test]
    fn shortcuts_change_nothing_that_can_be_seen(source in common::programs::program(), seed: u64) {
        let code = common::traced(&source, false);
        let [mut played, mut stepped] = [(); 2].map(|()| Timeline::new(code.clone(), seed));
        while stepped.play(after(2.0), &Stops::Anywhere, u32::MAX) == Reached::Stop {}
        prop_assert_eq!(shown(seek(&mut played, after(2.0))), shown(stepped.run()));
    }

    #[test]
    fn stepping_back_retraces_stepping_forward(
        source in common::programs::program(),
        seed: u64,
        is_closed: bool,
    ) {
        let mut timeline = Timeline::new(common::traced(&source, is_closed), seed);
        let mut steps = Vec::new();
        while steps.len() < 40
            && timeline.play(after(5.0), &Stops::Anywhere, u32::MAX) == Reached::Stop
        {
            steps.push(shown(timeline.run()));
        }
        steps.truncate(steps.len() - usize::from(timeline.run().next_block().is_some()));
        while let Some(moment) = timeline.run().previous_step() {
            prop_assert_eq!(Some(shown(seek(&mut timeline, moment))), steps.pop());
        }
        prop_assert_eq!(steps.len(), 0);
    }
}

const DANCE: &str = "\
add a = humanoid()
a.yaw(90)
simultaneous:
    iterative:
        wait(1)
        wait(2)
    spin(a, 2)
if a.yaw > 100:
    a.say(\"done\")
def spin(who, times):
    for turn in range(times):
        who.yaw(10, seconds=0.25)
";

/// Each lane's bars, as their lines, starts and ends.
fn lanes(timeline: &Timeline) -> Vec<Vec<(u32, f64, f64)>> {
    timeline
        .chart()
        .lanes()
        .iter()
        .map(|lane| {
            lane.iter()
                .map(|bar| (bar.block.counter(), bar.start.seconds(), bar.end.seconds()))
                .collect()
        })
        .collect()
}

#[test]
fn each_branch_has_a_lane_and_a_closed_function_is_one_bar() {
    let first = vec![(2, 0.0, 1.0), (5, 1.0, 2.0), (6, 2.0, 4.0), (9, 4.0, 6.0)];
    assert_eq!(lanes(&worked_out(DANCE, true)), [first.clone(), vec![(7, 1.0, 1.5)]]);
    assert_eq!(lanes(&worked_out(DANCE, false)), [first, vec![(12, 1.0, 1.25), (12, 1.25, 1.5)]]);
    assert_eq!(
        lanes(&worked_out("simultaneous:\n wait(9)\n iterative:\n  wait(1)\n  stop()", true)),
        [[(2, 0.0, 1.0)], [(4, 0.0, 1.0)]]
    );
}

#[test]
fn steps_follow_the_blocks_and_pass_over_closed_functions() {
    let steps = |is_closed| {
        let mut timeline = worked_out(DANCE, is_closed);
        let step = || {
            (timeline.play(after(9.0), &Stops::Anywhere, u32::MAX) == Reached::Stop)
                .then(|| timeline.run().next_block().unwrap().0)
        };
        std::iter::from_fn(step).collect::<Vec<_>>()
    };
    assert_eq!(steps(true), [2, 3, 4, 5, 7, 6, 8, 9]);
    assert_eq!(steps(false), [2, 3, 4, 5, 7, 10, 11, 12, 11, 12, 11, 6, 8, 9]);
}

#[test]
fn each_script_shows_its_calls_and_their_variables() {
    let mut timeline = worked_out(DANCE, false);
    let levels = seek(&mut timeline, after(1.3)).levels(50);
    let told: Vec<_> = levels
        .iter()
        .map(|level| format!("{} {} {:?}", level.depth, level.at.unwrap().0, level.locals))
        .collect();
    assert_eq!(
        told,
        ["0 3 []", "1 5 []", "1 7 []", r#"2 12 [("who", "a"), ("times", "2"), ("turn", "1")]"#]
    );

    let mut deep = worked_out("f(500)\ndef f(n):\n if n > 0:\n  f(n - 1)\n wait(1)", false);
    let levels = seek(&mut deep, after(0.5)).levels(100);
    assert_eq!(levels.len() + levels.iter().map(|level| level.skipped).sum::<usize>(), 502);
    assert!(levels.len() < 30 && levels.last().unwrap().locals[0].1 == "0");
}

#[test]
fn a_branch_that_waits_for_a_tick_is_shown_at_its_loop() {
    let function = "def go(a, b, c, d):\n simultaneous:\n  forever:\n   a += 1\n  wait(1)";
    let mut timeline = worked_out(&format!("go(1, 2, 3, 4)\n{function}"), false);
    let levels = seek(&mut timeline, after(0.5)).levels(50);
    let told: Vec<_> = levels.iter().map(|it| (it.at.unwrap().0, it.locals.len())).collect();
    assert_eq!(told, [(1, 0), (3, 4), (4, 0), (6, 0)]);
}

#[test]
fn a_run_that_is_stepped_through_tells_the_story_of_one_that_is_played() {
    let source = "\
add ada = humanoid()
add bob = humanoid(x=3)
n = 5
ada.walk_to(bob)
for i in range(12):
    if n > 3:
        n -= 1
    if ada.touching(bob) and n > i:
        n = n * 2
";
    let [mut played, mut stepped] =
        [(); 2].map(|()| Timeline::new(common::traced(source, true), 0));
    while stepped.play(after(9.0), &Stops::Anywhere, u32::MAX) == Reached::Stop {}
    assert_eq!(shown(seek(&mut played, after(9.0))), shown(stepped.run()));
}

fn story(source: &str) -> Vec<(u32, Event, u64)> {
    let mut timeline = worked_out(source, false);
    seek(&mut timeline, after(60.0))
        .journal()
        .entries()
        .iter()
        .map(|entry| (entry.block.counter(), entry.event.clone(), entry.times))
        .collect()
}

#[test]
fn a_loop_of_a_million_passes_is_a_few_lines_that_still_end_with_its_last_test() {
    let tested = |result, number| {
        Event::Tested(
            result,
            [Seen::Number(number), Seen::Skipped, Seen::Skipped, Seen::Skipped].into(),
        )
    };
    let told = story("n = 0\nwhile n < 1000000:\n n += 1\nrepeat 1000000:\n n += 1");
    assert_eq!(told[1], (2, tested(true, 1.0), 1));
    assert_eq!(
        told[8..],
        [
            (2, tested(true, 999_999.0), 999_992),
            (2, tested(false, 1e6), 1),
            (4, Event::Looped(1_000_000), 1)
        ]
    );
}

#[test]
fn a_busy_loops_story_is_the_same_when_it_is_told_a_block_at_a_time() {
    let source = "\
add ada = humanoid()
add bo = humanoid(x=3)
for i in range(150):
    if fib(i % 5) > 1 and i != 77:
        ada.yaw(1, seconds=0)
    elif \"a\" * (i % 3) == \"a\":
        wait(0.01 * (i % 2))
    for who in [ada, bo]:
        if ada.touching(who):
            n = i
    if i % 41 == 40:
        print(i)
def fib(n):
    if n < 2:
        return n
    return fib(n - 1) + fib(n - 2)
";
    let [mut played, mut stepped] =
        [(); 2].map(|()| Timeline::new(common::traced(source, true), 0));
    while stepped.play(after(9.0), &Stops::Anywhere, u32::MAX) == Reached::Stop {}
    let entries = seek(&mut played, after(9.0)).journal().entries();
    assert!(entries.iter().any(|entry| entry.times > 50));
    assert_eq!(entries, stepped.run().journal().entries());
}

#[test]
fn a_test_keeps_only_the_values_that_it_asked_for() {
    let told =
        story("for k in [7]:\n pass\nname = \"bo\"\nif name == \"al\" and len(name) > 1:\n pass");
    assert_eq!(
        told[1].1,
        Event::Tested(
            false,
            [Seen::Words("“bo”".into()), Seen::Skipped, Seen::Skipped, Seen::Skipped].into()
        )
    );
}

#[test]
fn the_journal_tells_of_turns_that_add_up_and_events_that_were_ignored() {
    let told = story(
        "\
add a = spider()
simultaneous:
 a.yaw(10)
 a.pitch(10)
 a.yaw_to(5)
send(\"x\")
send(\"x\")
on message(\"x\"):
 wait(1)",
    );
    let odd: Vec<_> = told
        .into_iter()
        .filter(|(_, event, _)| matches!(event, Event::Overlapped(..) | Event::Ignored))
        .collect();
    assert_eq!(
        odd,
        [
            (5, Event::Overlapped(glass_case::Axis::Yaw, runaway_program::BlockId(3)), 1),
            (8, Event::Ignored, 1)
        ]
    );
}

#[test]
fn snapshots_do_not_carry_lists_that_are_no_longer_used() {
    let bytes = |value: &str| worked_out(&format!("repeat 100000:\n a = {value}"), false).bytes();
    assert!(bytes("[1, 2]") < 200_000 && bytes("[1, 2]") > bytes("1"), "{}", bytes("[1, 2]"));
}

#[test]
fn an_edit_keeps_what_was_worked_out_before_the_changed_block_first_ran() {
    let film = |first: &str, middle: &str, last: &str| {
        let walk = "repeat 20:\n ada.move(forward, 1)\n turn()";
        let turns = "def turn():\n ada.yaw(90)\ndef spin():\n ada.yaw(360)";
        format!("add ada = humanoid()\n{first}\n{walk}\n{middle}\n{walk}\n{last}\n{turns}{BUSY}")
    };
    let before = film("turn()", "turn()", "turn()");
    // The snapshots of this run are a second or two apart.
    let keeps = |edited: String, seconds: f64| {
        let mut timeline = Timeline::new(common::traced(&before, true), 0);
        seek(&mut timeline, after(90.0));
        let kept = timeline.with_code(common::traced(&edited, true)).known().seconds();
        assert!((seconds - 4.0..=seconds).contains(&kept), "{kept} s of {edited}");
    };
    keeps(film("spin()", "turn()", "turn()"), 0.0);
    keeps(film("turn()", "spin()", "turn()"), 41.0);
    keeps(film("turn()", "turn()", "said = ask(\"Well?\")"), 82.0);
    keeps(before.replace("360", "720"), 90.0);
    keeps(before.replace("humanoid()", "humanoid(x=1)"), 0.0);
}

#[test]
fn the_edits_that_are_tried_at_random_do_keep_something() {
    let cast = "add a = person()\nadd b = spider()\nadd c = ball()";
    let source = &format!("{cast}\nn = 0\na.lives = 3\nshow_button(\"Go\")");
    let code = |lines| common::traced(&with_late_lines(source, &[lines; 3]), false);
    let mut timeline = Timeline::new(code(["# Nothing", "# yet"]), 0);
    seek(&mut timeline, after(4.0));
    let changed = timeline.with_code(code(["for step in [1, 2]:", " added = \"new\""]));
    assert!(changed.known().seconds() > 0.3, "{:?}", changed.known());
}

#[test]
fn recorded_clicks_follow_their_character_through_an_edit() {
    let handler = "\nn = 0\non click(sid):\n n += 1";
    let mut timeline =
        worked_out(&format!("add ada = humanoid()\nadd sid = spider(){handler}"), true);
    for body in [0, 1] {
        timeline.input(Time::from_seconds(1.0), Input::Click(PartRef::new(body, 2)));
    }
    let mut changed =
        timeline.with_code(common::traced(&format!("\nadd sid = spider(){handler}"), true));
    assert_eq!(changed.inputs().len(), 1);
    assert_eq!(seek(&mut changed, after(2.0)).sample()["variables"]["n"], 1);
}

#[test]
fn the_random_programs_use_every_command_that_changes_the_stage_and_survive_being_printed() {
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    let sources: Vec<_> = (0..60)
        .map(|_| common::programs::program().new_tree(&mut runner).unwrap().current())
        .collect();
    for row in
        COMMANDS.iter().filter(|row| (Category::Looks..=Category::Copies).contains(&row.category))
    {
        assert!(
            matches!(row.op, Op::Script(ScriptOp::Title) | Op::Part(PartOp::Think))
                || sources.iter().any(|source| source.contains(row.name)),
            "{}",
            row.name
        );
    }
    for source in sources {
        let printed = text::print(&common::parse(&source));
        assert_eq!(text::print(&common::parse(&printed)), printed);
    }
}
