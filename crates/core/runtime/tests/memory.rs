//! Alone in its file, since it counts every allocation of the process.
#![cfg(test)]

mod common;

use runaway_runtime::{Moment, Time, Timeline};

#[global_allocator]
static MEMORY: cap::Cap<std::alloc::System> = cap::Cap::new(std::alloc::System, usize::MAX);

#[test]
fn an_hour_of_an_endless_program_keeps_under_32_megabytes_and_can_still_be_seen_bar_by_bar() {
    let moves =
        std::fs::read_to_string(common::assets().join("models/humanoid/moves.rwy")).unwrap();
    let cast: String =
        (0..10).map(|index| format!("add p{index} = humanoid(x={index})\n")).collect();
    let everyone = (0..10).map(|index| format!("p{index}")).collect::<Vec<_>>().join(", ");
    let source = format!(
        "\
{cast}seen = []
simultaneous for who in [{everyone}]:
 forever:
  walk(who, 4)
  append(seen, who.z)
{moves}"
    );
    let mut timeline = Timeline::new(common::traced(&source, false), 0);
    let before = MEMORY.allocated();
    let mut most = 0;
    while !timeline.seek(Moment::after(Time::from_seconds(3600.0)), 100_000) {
        most = most.max(MEMORY.allocated() - before);
    }
    assert!(most < 32_000_000, "{most}");
    assert!((0.7..1.3).contains(&(timeline.bytes() as f64 / (MEMORY.allocated() - before) as f64)));

    let [from, to] = [100.0, 104.0].map(Time::from_seconds);
    let close_up = timeline.close_up(from, to, u32::MAX).unwrap();
    assert!(
        timeline.chart().is_coarse()
            && close_up.lanes()[0].iter().filter(|bar| bar.start >= from && bar.count == 1).count()
                >= 6
    );
}
