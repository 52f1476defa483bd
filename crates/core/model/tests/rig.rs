#![cfg(test)]

mod common;

use std::sync::Arc;

use common::{Gltf, assert_near, library, load, part, pivot, vertices};
use glam::Vec3;
use glass_case::{Angles, Axis, Bounds, Limit};
use runaway_model::rig::{self, Change};
use runaway_model::{Model, Stop};

/// Through the folder that the model maker stores, so that what is written is tested too.
fn changed(model: &Model, path: &str, change: Change) -> Arc<Model> {
    let part = if path.is_empty() { 0 } else { part(model, path) };
    load(model.change(part, change, &library()).unwrap().model.folder()).unwrap()
}

fn bounds(model: &Model) -> Bounds {
    Bounds::around(vertices(model, &model.rest_pose())).unwrap()
}

/// In centimetres, with its arms out, a spine of two bones, and no forearms or feet.
fn biped() -> Arc<Model> {
    let mut file = Gltf::new();
    let hips = file.limb(None, "Hips", [0.0, 90.0, 0.0], [-15.0, -5.0, -8.0], [15.0, 5.0, 8.0]);
    let spine =
        file.limb(Some(hips), "Spine", [0.0, 5.0, 0.0], [-15.0, 0.0, -8.0], [15.0, 25.0, 8.0]);
    let chest =
        file.limb(Some(spine), "Spine1", [0.0, 25.0, 0.0], [-15.0, 0.0, -8.0], [15.0, 25.0, 8.0]);
    file.limb(Some(chest), "Head", [0.0, 25.0, 0.0], [-9.0, 0.0, -9.0], [9.0, 25.0, 9.0]);
    for (side, way) in [("Left", 1.0), ("Right", -1.0)] {
        let arm = file.limb(
            Some(chest),
            &format!("{side}Arm"),
            [15.0 * way, 20.0, 0.0],
            [0.0, -3.0, -3.0],
            [50.0 * way, 3.0, 3.0],
        );
        file.limb(
            Some(arm),
            &format!("{side}Hand"),
            [50.0 * way, 0.0, 0.0],
            [0.0, -2.0, -2.0],
            [10.0 * way, 2.0, 2.0],
        );
        let leg = file.limb(
            Some(hips),
            &format!("{side}UpLeg"),
            [8.0 * way, -5.0, 0.0],
            [-5.0, -40.0, -5.0],
            [5.0, 0.0, 5.0],
        );
        file.limb(
            Some(leg),
            &format!("{side}Leg"),
            [0.0, -40.0, 0.0],
            [-4.0, -45.0, -4.0],
            [4.0, 0.0, 4.0],
        );
    }
    load(file.folder()).unwrap()
}

fn humanoid() -> Arc<Model> {
    library().get(&"humanoid".into()).unwrap().clone()
}

#[test]
fn renaming_reparenting_and_moving_a_pivot_leave_the_shape_as_it_was() {
    for (model, limb, other) in [
        (biped(), "Hips.Spine.Spine1.Head", "Hips.LeftUpLeg"),
        (humanoid(), "upper_body.head", "lower_body"),
    ] {
        let at = pivot(&model, limb);
        let last = limb.rsplit('.').next().unwrap();
        let moved = changed(&model, limb, Change::MovePivot(Vec3::new(0.05, 0.1, 0.0)));
        let joined = changed(&moved, limb, Change::Reparent(part(&moved, other)));
        let freed = changed(&joined, &format!("{other}.{last}"), Change::Reparent(0));
        let renamed = changed(&model, limb, Change::Rename("nut".into()));
        assert_near(pivot(&moved, limb) - at, [0.05, 0.1, 0.0]);
        assert_near(pivot(&freed, last) - at, [0.05, 0.1, 0.0]);
        assert_near(pivot(&renamed, &limb.replace(last, "nut")), at.into());
        for after in [moved, joined, freed, renamed] {
            assert_near(bounds(&after).max, bounds(&model).max.into());
        }
        assert_near(
            bounds(&changed(&model, limb, Change::Shift(Vec3::Y * 0.3))).max - bounds(&model).max,
            [0.0, 0.3, 0.0],
        );
    }
}

#[test]
fn a_mirror_follows_its_original_and_a_change_that_would_break_the_model_is_refused() {
    let model = changed(&humanoid(), "upper_body.left_arm", Change::Rename("port".into()));
    let model = changed(
        &model,
        "upper_body.port.forearm",
        Change::Limit(Axis::Roll, Limit::new(0.0, 20.0)),
    );
    assert_eq!(
        model.joint(part(&model, "upper_body.right_arm.forearm")).limit(Axis::Roll),
        Limit::new(-20.0, 0.0)
    );
    assert_eq!(
        model.original(part(&model, "upper_body.right_arm.forearm")),
        Some(part(&model, "upper_body.port.forearm"))
    );
    let arm = part(&model, "upper_body.port");
    for change in [
        Change::Remove,
        Change::Rename("head".into()),
        Change::Reparent(arm + 1),
        Change::Scale(0.0),
    ] {
        assert!(model.change(arm, change, &library()).is_err());
    }

    let one_legged = changed(&biped(), "Hips.RightUpLeg", Change::Remove);
    let mirrored = changed(&one_legged, "Hips.LeftUpLeg", Change::Repeat { is_mirrored: true });
    assert_near(pivot(&mirrored, "Hips.RightUpLeg.LeftLeg"), [-0.08, 0.45, 0.0]);

    let mut legs = changed(&one_legged, "Hips.LeftUpLeg", Change::Rename("leg_1".into()));
    for _ in 0..2 {
        legs = changed(&legs, "Hips.leg_1", Change::Repeat { is_mirrored: false });
    }
    assert!(part(&legs, "Hips.leg_2") < part(&legs, "Hips.leg_3"));
    let Err(Stop::Broken(error)) =
        legs.change(part(&legs, "Hips.leg_1"), Change::Remove, &library())
    else {
        panic!()
    };
    assert_eq!(error.fault.to_string(), "leg_2 is made from leg_1. Remove leg_2 first.");
}

#[test]
fn scale_and_directions_turn_the_shape_and_keep_the_axes() {
    let model = changed(&biped(), "", Change::Scale(2.0));
    assert_near(bounds(&model).max, [1.5, 3.4, 0.18]);
    let turned = changed(&model, "", Change::Forward(Vec3::X));
    assert_near(pivot(&turned, "Hips.LeftUpLeg"), [0.0, 1.7, 0.16]);
    assert_eq!(turned.joint(0).rest, Angles::ZERO);
    let tipped = changed(&model, "", Change::Up(Vec3::Z));
    assert_near(bounds(&tipped).min, [-1.5, 0.0, -3.4]);
}

#[test]
fn a_biped_gets_the_humanoids_parts_with_its_arms_hanging() {
    let model = biped();
    let template = humanoid();
    let mapping = rig::guess(&model, &template);
    let players: Vec<_> = mapping[1..]
        .iter()
        .map(|player| player.map_or("-", |part| model.parts[part].name.as_str()))
        .collect();
    assert_eq!(
        players.join(" "),
        "Spine Head LeftArm - LeftHand RightArm - RightHand Hips LeftUpLeg \
             LeftLeg - RightUpLeg RightLeg -"
    );

    let mapped =
        load(rig::map(&model, &template, &mapping, &library()).unwrap().model.folder()).unwrap();
    assert!(
        mapped.has_parts_of(&template)
            && template.has_parts_of(&mapped)
            && mapped.moves == template.moves
    );
    assert_near(pivot(&mapped, "upper_body.head"), [0.0, 1.45, 0.0]);
    assert_near(pivot(&mapped, "upper_body.right_arm.forearm.hand"), [-0.15, 0.9, 0.0]);
    assert_near(pivot(&mapped, "lower_body.left_leg.shin.foot"), [0.08, 0.0, 0.0]);
    assert_near(bounds(&mapped).max, [0.18, 1.7, 0.09]);

    // A pitch swings the arm forward, as it does the humanoid's.
    let mut pose = mapped.rest_pose();
    pose[part(&mapped, "upper_body.left_arm")] = Angles::new(0.0, -90.0, 0.0);
    assert_near(Bounds::around(vertices(&mapped, &pose)).unwrap().max, [0.18, 1.7, 0.6]);
}

#[test]
fn a_biped_whose_limbs_are_mirrors_is_mapped_whichever_side_is_the_original() {
    for (kept, gone) in [("Left", "Right"), ("Right", "Left")] {
        let mut model = biped();
        for limb in ["Hips.{}UpLeg", "Hips.Spine.Spine1.{}Arm"] {
            model = changed(&model, &limb.replace("{}", gone), Change::Remove);
            model =
                changed(&model, &limb.replace("{}", kept), Change::Repeat { is_mirrored: true });
        }
        let mapping = rig::guess(&model, &humanoid());
        let mapped =
            load(rig::map(&model, &humanoid(), &mapping, &library()).unwrap().model.folder())
                .unwrap();
        for (side, way) in [("left", 1.0), ("right", -1.0)] {
            assert_near(
                pivot(&mapped, &format!("upper_body.{side}_arm.forearm.hand")),
                [0.15 * way, 0.9, 0.0],
            );
            assert_near(
                pivot(&mapped, &format!("lower_body.{side}_leg.shin.foot")),
                [0.08 * way, 0.0, 0.0],
            );
        }
    }
}
