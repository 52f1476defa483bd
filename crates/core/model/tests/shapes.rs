//! Models of shapes, and the model maker's changes to them.
#![cfg(test)]

mod common;

use std::path::Path;
use std::sync::Arc;

use common::{assert_near, load, part, pivot};
use glam::{Vec3, vec3};
use glass_case::{Angles, Axis};
use runaway_model::rig::{Change, Form, Kit, Placing, ShapeChange};
use runaway_model::{Alpha, Folder, Library, Mesh, Model, Name, sculpt};
use serde_json::{Value, json};

fn described(description: &Value) -> Arc<Model> {
    load([("model.json".to_owned(), description.to_string().into_bytes())].into_iter().collect())
        .unwrap()
}

fn built_in() -> Library {
    let mut library = Library::default();
    let models = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../assets/models");
    for model in models.read_dir().unwrap().map(Result::unwrap) {
        let files = model.path().read_dir().unwrap().map(Result::unwrap);
        let read = files
            .map(|it| (it.file_name().into_string().unwrap(), std::fs::read(it.path()).unwrap()));
        library
            .supply(Name::new(model.file_name().to_str().unwrap()), Ok(read.collect::<Folder>()));
    }
    library
}

fn get(library: &mut Library, name: &str) -> Arc<Model> {
    library.load(&name.into());
    library.get(&name.into()).unwrap().clone()
}

/// Through the folder that is stored.
fn changed(model: &Model, part: usize, change: Change) -> Arc<Model> {
    let what = format!("{}: {change:?}", model.name);
    let new =
        load(model.change(part, change, &Library::default()).expect(&what).model.folder()).unwrap();
    assert_eq!((&new.report.warnings[..], &new.report.ignored[..]), (&[][..], &[][..]), "{what}");
    new
}

fn with_kits(kits: &[Kit]) -> Arc<Model> {
    let creature = get(&mut built_in(), "creature");
    kits.iter().fold(creature, |model, &kit| changed(&model, 0, Change::AddKit(kit)))
}

/// It is right only if the mesh is closed, and faces outwards.
fn volume(mesh: &Mesh) -> f32 {
    let corners = mesh
        .triangles()
        .map(|corners| corners.map(|at| Vec3::from(mesh.positions[at as usize]) + 3.0));
    corners.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

#[test]
fn each_kind_of_shape_is_closed_and_has_its_size() {
    use std::f32::consts::PI;
    let ell = json!([[0, 0], [0, 2], [1, 2], [1, 1], [2, 1], [2, 0]]);
    for (shape, size, wanted) in [
        (json!({ "capsule": [0.5, 3] }), [1.0, 3.0, 1.0], PI / 2.0 + PI / 6.0),
        (json!({ "cylinder": [1, 2] }), [2.0; 3], 2.0 * PI),
        (json!({ "cylinder": [1, 2], "round": 0.05, "facets": true }), [2.0; 3], 2.0 * PI),
        (json!({ "cone": [1, 3] }), [2.0, 3.0, 2.0], PI),
        (json!({ "cone": [1, 3], "top": 0.5 }), [2.0, 3.0, 2.0], 1.75 * PI),
        (json!({ "extrude": ell, "depth": 1 }), [2.0, 2.0, 1.0], 3.0),
        (
            json!({ "extrude": ell, "depth": 1, "round": 0.03, "scale": [-1, 1, 1] }),
            [2.0, 2.0, 1.0],
            3.0,
        ),
    ] {
        let mesh = sculpt(&json!([shape])).unwrap();
        assert!(mesh.bounds().unwrap().size().abs_diff_eq(size.into(), 1e-3), "{shape}");
        assert!((volume(&mesh) / wanted - 1.0).abs() < 0.025, "{shape} holds {}", volume(&mesh));
    }
}

#[test]
fn odd_numbers_in_a_shape_give_a_finite_mesh_or_none() {
    let flat = [
        json!([[0, 0], [0, 0], [0, 0]]),
        json!([[0, 0], [1, 1], [2, 2]]),
        json!([[0, 0], [1, 1], [1, 0], [0, 1]]),
    ];
    for number in [json!(0), json!(-1), json!(1e-30), json!(1e5), json!("1"), json!(null)] {
        let mut shapes =
            Vec::from(["capsule", "cylinder", "cone"].map(|key| json!({ key: [number, 1] })));
        for is_smooth in [false, true] {
            shapes.extend(
                flat.iter()
                    .map(|it| json!({ "extrude": it, "depth": number, "smooth": is_smooth })),
            );
        }
        for mut shape in shapes {
            for key in ["round", "top", "bumpy", "opacity"] {
                shape[key] = number.clone();
                let mesh = sculpt(&json!([shape])).unwrap_or_default();
                assert!(
                    [mesh.positions, mesh.normals]
                        .concat()
                        .as_flattened()
                        .iter()
                        .all(|it| it.is_finite()),
                    "{shape}"
                );
            }
        }
    }
}

#[test]
fn a_parts_shapes_take_its_colour_and_a_wrong_one_is_quoted_with_its_line() {
    let text = r##"{ "colour": "#ff0000", "shapes": [{ "ball": 1 }, { "ball": 1, "finish": "glass" }],
        "parts": [{ "name": "top", "yaw": true, "shapes": [{ "ball": 1 }, { "group": [{ "bal": 2 }] }] }] }"##;
    let model =
        load([("model.json".to_owned(), text.as_bytes().to_vec())].into_iter().collect()).unwrap();
    let mesh = &model.parts[0].segment.as_ref().unwrap().mesh;
    assert_eq!(
        [mesh.colors[0], mesh.colors[mesh.colors.len() - 1]],
        [[1.0, 0.0, 0.0, 1.0], [1.0, 0.0, 0.0, 0.35]]
    );
    assert_eq!(
        Vec::from_iter(mesh.surfaces.iter().map(|it| it.material.alpha)),
        [Alpha::Opaque, Alpha::Blend]
    );
    assert_near(pivot(&model, "top"), [0.0, 1.0, 0.0]);
    let [warning] = &model.report.warnings[..] else { panic!("{:?}", model.report.warnings) };
    let said = warning.to_string();
    assert!(
        said.starts_with("model.json, line 2") && said.ends_with(r#"shapes: {"bal":2}"#),
        "{said}"
    );
}

#[test]
fn a_part_that_rolls_is_a_wheel_on_both_sides_and_a_seat_is_scaled_with_its_model() {
    let wheel =
        json!({ "name": "left", "at": [1, 1, 0], "rolls": true, "shapes": [{ "ball": 1 }] });
    let model = described(
        &json!({ "scale": 0.5, "seat": [0, 2, 1], "parts": [wheel, { "name": "right", "mirror": "left" }] }),
    );
    let radii: Vec<_> =
        model.wardrobe.pieces.iter().map(|it| (it.part, it.wheel.unwrap().1)).collect();
    assert_eq!((radii, model.seats()), (vec![(1, 0.5), (2, 0.5)], vec![vec3(0.0, 1.0, 0.5)]));
}

#[test]
fn every_built_in_model_takes_a_shape_a_joint_and_legs_and_keeps_its_other_joints() {
    let mut library = built_in();
    for name in Vec::from_iter(library.names().map(Name::to_string)) {
        let old = get(&mut library, &name);
        let last = old.posable_parts().last().unwrap();
        let shaped = changed(&old, last, Change::AddShape(Form::Cone));
        assert_eq!(shaped.shapes(last, None).len(), old.shapes(last, None).len() + 1, "{name}");
        assert!(shaped.report.triangles > old.report.triangles, "{name}");
        let jointed = changed(&changed(&old, last, Change::AddJoint), 0, Change::AddKit(Kit::Leg));
        assert!(jointed.has_parts_of(&old) || old.is_prop(), "{name}");
        assert!(jointed.parts.len() >= old.parts.len() + 7, "{name}");
    }
}

#[test]
fn a_hat_on_a_files_segment_leaves_its_children_where_they_were() {
    let old = get(&mut built_in(), "humanoid");
    let new = changed(&old, part(&old, "upper_body"), Change::AddShape(Form::Ball));
    assert_eq!(pivot(&new, "upper_body.head"), pivot(&old, "upper_body.head"));
}

#[test]
fn every_kit_goes_on_twice_and_a_pair_comes_off_together() {
    for kit in Kit::ALL {
        let [once, twice] = [1, 2].map(|times| with_kits(&[kit; 2][..times]));
        assert_eq!(twice.parts.len() - once.parts.len(), once.parts.len() - 3, "{kit:?}");
        assert!(twice.rest_bounds.unwrap().min.y.abs() < 1e-4, "{kit:?}");
    }
    let model = with_kits(&[Kit::Leg]);
    assert_eq!(changed(&model, part(&model, "left_leg"), Change::Remove).parts.len(), 3);
}

#[test]
fn kits_go_on_a_persons_trunk_and_take_none_of_their_clothes() {
    let mut library = built_in();
    for name in ["person", "knight", "robot"] {
        let old = get(&mut library, name);
        let wearers = |model: &Model| -> Vec<_> {
            model.wardrobe.pieces.iter().map(|it| model.path(it.part)).collect()
        };
        for kit in Kit::ALL {
            let new = changed(&old, 0, Change::AddKit(kit));
            let mut kept = wearers(&new);
            kept.retain(|path| old.find(path).is_some());
            assert!(kept.len() >= wearers(&old).len(), "{name}, {kit:?}");
        }
        let winged = changed(&old, 0, Change::AddKit(Kit::Wing));
        assert!(pivot(&winged, "upper_body.left_wing").y > 0.9, "{name}");
    }
}

#[test]
fn more_legs_on_a_horse_reach_the_ground() {
    let model = changed(&get(&mut built_in(), "horse"), 0, Change::AddKit(Kit::Leg));
    let foot = pivot(&model, "left_leg.shin.foot");
    assert!((0.0..0.2).contains(&foot.y), "{foot}");
}

#[test]
fn a_pair_that_was_placed_by_hand_stays_there_when_another_comes() {
    let model = with_kits(&[Kit::Wing]);
    let moved = changed(&model, part(&model, "left_wing"), Change::Attach(vec3(0.2, -0.1, 0.3)));
    let twice = changed(&moved, 0, Change::AddKit(Kit::Wing));
    assert_eq!(pivot(&twice, "left_wing"), pivot(&moved, "left_wing"));
    assert!(pivot(&twice, "left_wing_2").z < -0.1);
}

#[test]
fn trying_a_horns_colour_on_the_body_leaves_the_horn_its_own() {
    let model = changed(&with_kits(&[]), 0, Change::AddShape(Form::Cone));
    let horn = model.shapes(0, None)[1].id;
    let mut model = changed(&model, 0, Change::Shape(horn, ShapeChange::Colour(0xff_ff00)));
    for colour in [0xff_ff00, 0x00_ff00] {
        model = changed(&model, 0, Change::Recolour(colour));
    }
    let colours = Vec::from_iter(model.shapes(0, None).iter().map(|it| it.colour));
    assert_eq!(colours, [0x00_ff00, 0xff_ff00]);
}

#[test]
fn a_lying_shapes_height_is_not_its_length() {
    assert_eq!(with_kits(&[]).shapes(0, None)[0].placing.own_axes(), [0, 2, 1]);
}

#[test]
fn a_wrong_colour_seat_or_key_is_named_and_the_shapes_still_show() {
    let shapes = json!([{ "ball": 1, "position": [0, 1, 0] }]);
    let model = described(&json!({ "colour": "red", "seat": [1, 2], "shapes": shapes }));
    let said = model.report.warnings.iter().chain(&model.report.ignored).map(ToString::to_string);
    let said: Vec<_> = said.collect();
    for (said, wanted) in said.iter().zip([r#"colour: "red""#, "seat: [1,2]", "position"]) {
        assert!(said.contains(wanted), "{said}");
    }
    assert!(said.len() == 3 && model.report.triangles > 0);
}

#[test]
fn a_shape_is_moved_coloured_and_mirrored_from_either_side() {
    let model = with_kits(&[Kit::Arm]);
    let [left, right] = ["left", "right"].map(|side| part(&model, &format!("{side}_arm.forearm")));
    let id = model.shapes(right, None)[0].id;
    let placing =
        Placing { scale: vec3(1.0, 2.0, 1.0), turn: Angles::new(0.0, 30.0, 0.0), at: Vec3::X };
    let changes = [
        ShapeChange::Place(placing),
        ShapeChange::Colour(0x12_3456),
        ShapeChange::Mirror(true),
        ShapeChange::Duplicate,
    ];
    let model =
        changes.into_iter().fold(model, |model, it| changed(&model, right, Change::Shape(id, it)));
    let [first, _] = &model.shapes(left, None)[..] else { panic!() };
    assert_eq!((first.placing, first.colour, first.is_mirrored), (placing, 0x12_3456, true));
    let model = changed(&model, 0, Change::Recolour(0xff_0000));
    assert_eq!(
        ["head", "left_arm"].map(|it| model.part_colour(part(&model, it))),
        [Some(0xff_0000); 2]
    );
}

#[test]
fn two_four_six_or_eight_legs_get_a_walk_in_which_half_are_down_and_stay_put() {
    for (kit, pairs) in
        [Kit::Leg, Kit::BugLeg].into_iter().flat_map(|kit| (1..=4).map(move |pairs| (kit, pairs)))
    {
        let model = with_kits(&[kit; 4][..pairs]);
        let walk = &model.gait.walk;
        let is_tip = |&it: &usize| {
            model.parts[it].children.is_empty() && model.path(it)[0].key().contains("leg")
        };
        // The lowest point of each leg, over the ground.
        let feet = |cycles: f64| -> Vec<Vec3> {
            let mut pose = model.rest_pose();
            for swing in &walk.swings {
                pose[swing.part][swing.axis] += swing.degrees.at(cycles);
            }
            let body = vec3(0.0, walk.rise.at(cycles) as f32, (cycles * walk.metres) as f32);
            let places = model.solve(&pose);
            let foot = |part: usize| {
                let points = model.parts[part].segment.as_ref().unwrap().mesh.positions.iter();
                let sole = points.min_by(|a, b| a[1].total_cmp(&b[1])).unwrap();
                body + places[part].transform_point3((*sole).into())
            };
            model.posable_parts().filter(is_tip).map(foot).collect()
        };
        for start in [0.0, 0.5] {
            let [first, middle, last] = [0.05, 0.25, 0.45].map(|on| feet(start + on));
            let down: Vec<_> = (0..2 * pairs).filter(|&leg| middle[leg].y < 0.02).collect();
            assert_eq!(down.len(), pairs, "{pairs} of {kit:?}: {middle:?}");
            for leg in down {
                let slip = (last[leg].z - first[leg].z).abs() / walk.metres as f32;
                assert!(slip < 0.05, "{pairs} of {kit:?}: a foot slips {slip} of a stride");
            }
        }
        let is_sprawled = walk.swings[0].axis == Axis::Yaw;
        assert_eq!((is_sprawled, model.moves.len()), (kit == Kit::BugLeg, 1));
    }
}
