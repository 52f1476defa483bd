//! Captions never cover one another, or what is to be kept clear.
#![cfg(test)]

use emath::{GuiRounding as _, pos2, vec2};
use rand_core::{RngCore as _, SeedableRng as _};
use rand_pcg::Pcg32;
use runaway_model::Name;
use runaway_program::table::Asking;
use runaway_scene::layout::{Face, Layout, Rect, Text, Vec2};
use runaway_scene::{Bubble, Captions, Graph, Prompt};

/// As a font would, whose letters are half as wide as its size.
fn measure(text: Text<'_>) -> Option<Vec2> {
    let length = text.words.len() as f32 * text.size / 2.0;
    let wraps = matches!(text.face, Face::Bubble | Face::Title | Face::Button);
    let lines = if wraps { (length / text.width).ceil().clamp(1.0, 9.0) } else { 1.0 };
    Some(vec2(length.min(text.width), lines * text.size * 1.35))
}

fn stage(width: f32) -> Rect {
    Rect::from_min_size(pos2(30.0, 50.0), vec2(width, width * 9.0 / 16.0))
}

fn bubble(body: usize, letters: usize, head: [f32; 2]) -> Bubble {
    let text = "a".repeat(letters);
    Bubble { body, speaker: Name::new("ada"), text, is_thought: body % 3 == 2, head: head.into() }
}

/// Touch keys at the bottom left, and a column of buttons at the top right.
fn buttons(stage: Rect) -> [Rect; 2] {
    [
        Rect::from_min_size(stage.left_bottom() + vec2(8.0, -88.0), vec2(120.0, 80.0)),
        Rect::from_min_size(stage.right_top() + vec2(-40.0, 8.0), vec2(32.0, 104.0)),
    ]
}

#[test]
fn nothing_covers_anything_else_on_any_stage() {
    let mut placed = 0;
    for seed in 0..400 {
        let mut random = Pcg32::seed_from_u64(seed);
        let mut below = |most: u32| (random.next_u32() % most) as usize;
        let stage = stage([240.0, 390.0, 640.0, 1280.0][below(4)]);
        let bubbles = (0..below(12)).map(|body| {
            let head = [below(300), below(300)].map(|place| place as f32 / 100.0 - 1.5);
            bubble(body, 1 + below(120), head)
        });
        let captions = Captions {
            bubbles: bubbles.collect(),
            title: (below(2) == 0).then(|| "a".repeat(1 + below(200))),
            variables: (0..below(9)).map(|_| (Name::new("score"), "1".repeat(below(30)))).collect(),
            prompt: (below(3) == 0).then(|| Prompt {
                text: "a".repeat(below(40)),
                asking: [Asking::Text, Asking::Choice][below(2)],
                choices: vec!["yes".to_owned(), "no".to_owned()],
                asker: (below(2) == 0).then_some(0),
                number: 1,
            }),
            buttons: vec!["Again".to_owned(); below(2)],
            chart: vec![
                Graph { label: "foxes 3".to_owned(), points: vec![[0.0, 3.0].into()] };
                below(3)
            ],
            ..Captions::default()
        };
        let keep_clear = &buttons(stage)[..below(3)];
        let layout = Layout::new(&captions, stage, keep_clear, &measure);

        let mut plates: Vec<_> = layout.bubbles.iter().map(|placed| placed.plate.rect).collect();
        plates.extend(layout.variables.iter().map(|variable| variable.name.rect));
        plates.extend(layout.title.map(|title| title.rect));
        plates.extend(layout.chart.as_ref().map(|chart| chart.rect));
        plates.extend(layout.notes.iter().map(|note| note.rect));
        plates.extend(layout.controls.iter().map(|placed| placed.plate.rect));
        let controls = captions.buttons.len() + if captions.prompt.is_some() { 2 } else { 0 };
        assert_eq!(layout.controls.len(), controls, "seed {seed}");
        placed += plates.len();
        for (index, plate) in plates.iter().enumerate() {
            assert!(stage.expand(0.01).contains_rect(*plate), "seed {seed}");
            let others = || plates.iter().enumerate().filter(move |(other, _)| *other != index);
            // A question is never left out, so on the smallest stage it may lie over the keys.
            let must_show = index + layout.notes.len() + controls >= plates.len();
            let keep_clear = if must_show && stage.width() < 390.0 { &[] } else { keep_clear };
            let others = || others().map(|(_, rect)| rect).chain(keep_clear);
            assert!(others().all(|other| !other.intersects(*plate)), "seed {seed}");
            if let Some(tail) = layout.bubbles.get(index).and_then(|placed| placed.tail) {
                assert!(others().all(|other| !other.intersects(tail.bounds())), "seed {seed}");
            }
        }
    }
    assert!(placed > 2000, "{placed}");
}

#[test]
fn a_phone_has_room_for_a_title_a_score_and_two_speakers_among_its_buttons() {
    let stage = stage(390.0);
    let captions = Captions {
        bubbles: vec![bubble(0, 24, [-0.1, 0.3]), bubble(1, 24, [0.1, 0.3])],
        title: Some("The lost ball".to_owned()),
        variables: vec![(Name::new("score"), "12".to_owned())],
        ..Captions::default()
    };
    let layout = Layout::new(&captions, stage, &buttons(stage), &measure);
    assert_eq!([layout.bubbles.len(), layout.variables.len()], [2, 1]);
    assert!(layout.title.is_some());
}

#[test]
fn with_room_a_title_spans_the_picture_and_a_bubble_is_above_its_speaker() {
    let stage = stage(640.0);
    let captions = Captions {
        bubbles: vec![bubble(0, 5, [0.0, 0.0])],
        title: Some("Act 1".to_owned()),
        ..Captions::default()
    };
    let layout = Layout::new(&captions, stage, &[], &measure);
    assert_eq!(layout.title.unwrap().rect.x_range(), stage.x_range());
    let placed = layout.bubbles[0];
    assert_eq!(placed.plate.rect.center_bottom(), stage.center() + vec2(12.0, -16.0));
    assert!(placed.tail.is_some());
}

#[test]
fn a_long_speech_on_a_small_stage_is_set_smaller() {
    let captions = Captions { bubbles: vec![bubble(0, 150, [0.0; 2])], ..Captions::default() };
    let size =
        |width| Layout::new(&captions, stage(width), &[], &measure).bubbles[0].plate.text.size;
    assert_eq!([240.0, 390.0, 640.0].map(size), [9.0, 12.0, 15.0]);
}

#[test]
fn a_larger_picture_is_the_same_picture() {
    let captions = Captions {
        bubbles: vec![bubble(0, 60, [-0.1, 0.6]), bubble(1, 24, [0.1, 0.6])],
        title: Some("The lost ball".to_owned()),
        variables: vec![(Name::new("score"), "12".to_owned())],
        ..Captions::default()
    };
    let places = |width: f32| {
        let Layout { variables, title, bubbles, .. } =
            Layout::new(&captions, stage(width), &[], &measure);
        let plates = [variables[0].name, title.unwrap(), bubbles[0].plate, bubbles[1].plate];
        plates.map(|plate| {
            (plate.rect.translate(-stage(width).min.to_vec2()) * (640.0 / width)).round_ui()
        })
    };
    assert_eq!(places(640.0), places(1920.0));
}
