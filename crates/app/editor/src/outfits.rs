//! A model's choices in the editor: their words, their pictures, and the edits that dress a
//! character.

use glam::{Affine3A, Vec3};
use glass_case::Bounds;
use rand_core::{RngCore as _, SeedableRng as _};
use runaway_frame::{Dress, Frame};
use runaway_model::{Choice, Model, Name, Outfit, Wardrobe};
use runaway_player::labels::choice_label;
use runaway_program::outfit::{choice_of, spell, word_for};
use runaway_program::table::{self, Command, Op, ValueOp};
use runaway_program::{
    Argument, BlockId, Callee, Character, Expr, ExprKind, Operator, Scope, Statement,
};
use runaway_project::Edit;
use runaway_runtime::{Stage, Time};
use runaway_words::{find_name, tr};

use crate::workspace::Workspace;

/// The name of a choice, an option or a page, in the reader's language if the catalogue has it.
pub fn label(name: &Name) -> String {
    find_name("wear-", name.key()).unwrap_or_else(|| name.as_str().replace('_', " "))
}

/// Every value that is offered for a choice.
pub fn values(choice: &Choice) -> impl Iterator<Item = u32> {
    (0..choice.options.len() as u32).chain(choice.colours.iter().copied())
}

pub fn value_label(choice: &Choice, value: u32) -> String {
    if let Some(option) = choice.options.get(value as usize) {
        return label(option);
    }
    match choice.colours.iter().position(|&own| own == value) {
        Some(place) => tr!("maker-swatch", number = place + 1, name = colour_name(value)),
        None => format!("#{value:06x}"),
    }
}

/// If `reading` is a `feeling` or a `wearing`, the values that it can give, each with its label.
fn answers(reading: &Expr, scope: &Scope<'_>) -> Option<Vec<(Expr, String)>> {
    if let ExprKind::Member(_, names) = &reading.kind {
        let name = names.last().filter(|name| scope.declarations.own_value(name).is_none())?;
        table::reading(name, true).filter(|row| row.op == Op::Value(ValueOp::Feeling))?;
        let feelings = table::Choice::Feeling;
        let answer = |word: &&str| (Expr::text(word), choice_label(feelings, word));
        return Some(feelings.words().iter().map(answer).collect());
    }
    let call = reading.as_call()?;
    let Callee::Builtin(Command { op: Op::Value(ValueOp::Wearing), .. }) = scope.callee(call)?
    else {
        return None;
    };
    let ExprKind::Text(name) = &call.arguments.first()?.value.kind else { return None };
    let model = scope.guess(call.subject.as_ref()?).known_part()?.model.clone();
    let (_, choice) = model.wardrobe.find(&Name::new(name))?;
    let answer = |value| {
        let word = Expr::text(&word_for(choice, value));
        let given = if choice.is_switch() { ExprKind::Bool(value > 0).into() } else { word };
        (given, value_label(choice, value))
    };
    Some(values(choice).map(answer).collect())
}

/// For the side of `whole` at `side`, if that is a comparison: the [`answers`] of its other side.
pub(crate) fn rivals(whole: &Expr, side: usize, scope: &Scope<'_>) -> Option<Vec<(Expr, String)>> {
    let ExprKind::Chain(first, rest) = &whole.kind else { return None };
    let [(Operator::Equal | Operator::NotEqual, second)] = &rest[..] else { return None };
    answers(if side == 0 { second } else { first }, scope)
}

/// Roughly, for someone who cannot see it.
pub fn colour_name(colour: u32) -> String {
    let [_, channels @ ..] = colour.to_be_bytes();
    let [red, green, blue] = channels.map(|channel| f32::from(channel) / 255.0);
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let hue = (3_f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees();
    let lightness = (most + least) / 2.0;
    let word = match hue.rem_euclid(360.0) {
        _ if most - least < 0.12 && lightness < 0.2 => return tr!("choice-black"),
        _ if most - least < 0.12 && lightness > 0.85 => return tr!("choice-white"),
        _ if most - least < 0.12 => "grey",
        12.0..45.0 if most - least < 0.55 => "brown",
        12.0..40.0 => "orange",
        40.0..70.0 => "yellow",
        70.0..180.0 => "green",
        180.0..250.0 => "blue",
        250.0..300.0 => "purple",
        300.0..345.0 => "pink",
        _ => "red",
    };
    let name = tr!(&format!("choice-{word}"));
    match lightness {
        ..0.3 => tr!("maker-dark", colour = name),
        0.7.. => tr!("maker-light", colour = name),
        _ => name,
    }
}

/// The argument of a `wear` that changes a choice from what it is `now`.
pub(crate) fn change(choice: &Choice, now: u32) -> Argument {
    let later = values(choice).skip_while(|&value| value != now).nth(1);
    let value = later.or(values(choice).next()).unwrap_or(now);
    Argument { keyword: Some(choice.name.clone()), value: spell(choice, value) }
}

/// Puts `chosen` in place of a model's choices among the settings of an `add` line. They come last,
/// and those that are as usual are left out.
pub(crate) fn write(settings: &mut Vec<Argument>, model: &Model, chosen: &[u32]) {
    settings.retain(|setting| choice_of(setting, model).is_none());
    for (choice, &value) in model.wardrobe.choices.iter().zip(chosen) {
        let setting = Argument { keyword: Some(choice.name.clone()), value: spell(choice, value) };
        settings.extend(
            (value != choice.usual && choice_of(&setting, model).is_some()).then_some(setting),
        );
    }
}

fn dress(workspace: &Workspace, character: &Character, chosen: &[u32]) -> Option<Edit> {
    let mut line = workspace.program().find(character.block)?.line.clone();
    let Statement::Add { settings, .. } = &mut line.statement else { return None };
    write(settings, character.model.as_ref()?, chosen);
    Some(Edit::SetLine(character.block, line))
}

/// The edit that has a character start with this value for the choice at `place`.
pub fn choose(
    workspace: &Workspace,
    character: &Character,
    place: usize,
    value: u32,
) -> Option<Edit> {
    let mut chosen = character.outfit()?.chosen.clone();
    *chosen.get_mut(place)? = value;
    dress(workspace, character, &chosen)
}

/// The edit that gives a character another look. `None` if its model has no choices.
pub(crate) fn shuffle(workspace: &Workspace, block: BlockId, seed: u64) -> Option<Edit> {
    let character = workspace.character(block)?;
    let wardrobe = &character.model.as_ref()?.wardrobe;
    let mut random = rand_pcg::Pcg32::seed_from_u64(seed ^ workspace.generation << 32);
    let mut share = || f64::from(random.next_u32()) / (f64::from(u32::MAX) + 1.0);
    let outfit = wardrobe.shuffle(character.outfit()?, &mut share);
    dress(workspace, character, &outfit.chosen).filter(|_| !wardrobe.choices.is_empty())
}

/// An outfit's choices with one option tried on, and with whatever would hide that taken off.
pub fn trying(wardrobe: &Wardrobe, outfit: &Outfit, (place, option): (usize, u32)) -> Vec<u32> {
    let mut chosen = outfit.chosen.clone();
    for hider in wardrobe.hiders(place) {
        chosen[hider] = wardrobe.choices[hider].usual;
    }
    chosen[place] = option;
    chosen
}

/// A square picture of a character at rest with these choices: of one part and all below it, or
/// else of the whole.
pub fn portrait(character: &Character, chosen: Vec<u32>, part: Option<usize>) -> Option<Frame> {
    let model = character.model.as_ref()?;
    let outfit = std::sync::Arc::new(model.wardrobe.outfit(chosen));
    let plain = Character {
        position: [0.0; 3],
        yaw: 0.0,
        start: Default::default(),
        own_outfit: Some(outfit.clone()),
        ..character.clone()
    };
    let mut places = vec![Affine3A::IDENTITY; model.parts.len()];
    Stage::of(&[plain]).pose(0, Time::ZERO, &mut Vec::new(), &mut places);
    let mut frame = Frame::default();
    frame.add(model, Vec3::ZERO, &places, &[], &Dress::still(&outfit));

    let head = model.face.map(|face| face.part);
    let is_head = part.is_some() && part == head;
    // A top shows better with no room kept for the head.
    let own = model.skeleton.subtree(part.unwrap_or(0)).filter(|&it| is_head || Some(it) != head);
    let boxes = own.filter_map(|it| {
        Some(model.parts[it].segment.as_ref()?.bounds.oriented(&places[it]).bounds())
    });
    // All ages and builds are seen from as far, or they would look alike.
    let all = if part.is_some_and(|part| part > 0) {
        boxes.reduce(Bounds::union)
    } else {
        model.rest_bounds
    };
    frame.camera.aspect = 1.0;
    frame.camera.yaw_degrees = 28.0;
    frame.camera.elevation_degrees = 4.0;
    frame.camera.close_up(all.as_slice());
    frame.camera.zoom(if is_head { 0.92 } else { 1.1 });
    Some(frame)
}
