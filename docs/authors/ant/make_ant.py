"""Makes the one-legged ant of docs/authors/blender.md.

    blender --background --python make_ant.py -- OUT_DIR

In Blender's axes the ant faces -Y, its left is +X, and Z is up.
"""

import sys
from math import radians
from pathlib import Path

import bpy

Triple = tuple[float, float, float]
Object = bpy.types.Object


def material(name: str, colour: Triple) -> bpy.types.Material:
    made = bpy.data.materials.new(name)
    made.use_nodes = True
    made.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = (*colour, 1)
    return made


def ball(paint: bpy.types.Material, location: Triple, scale: Triple, rotation: Triple = (0, 0, 0)) -> Object:
    bpy.ops.mesh.primitive_uv_sphere_add(segments=24, ring_count=12, location=location)
    made = bpy.context.object
    made.scale = scale
    made.rotation_euler = [radians(angle) for angle in rotation]
    made.data.materials.append(paint)
    bpy.ops.object.shade_smooth()
    return made


def part(name: str, parent: Object | None, joint: Triple, *balls: Object) -> Object:
    """Joins the balls into one object, with its origin at the joint."""
    bpy.ops.object.select_all(action="DESELECT")
    for each in balls:
        each.select_set(True)
    made = bpy.context.view_layer.objects.active = balls[0]
    if len(balls) > 1:
        bpy.ops.object.join()
    made.name = name
    bpy.ops.object.transform_apply()
    bpy.context.scene.cursor.location = joint
    bpy.ops.object.origin_set(type="ORIGIN_CURSOR")
    if parent:
        bpy.context.view_layer.objects.active = parent
        bpy.ops.object.parent_set(keep_transform=True)
    return made


bpy.ops.wm.read_factory_settings(use_empty=True)
red, dark, white = material("red", (0.6, 0.1, 0.03)), material("dark", (0.05, 0.02, 0.01)), material("white", (1, 1, 1))

body = part("body", None, (0, 0, 0.3), ball(red, (0, 0, 0.3), (0.12, 0.22, 0.11)))
part("tail", body, (0, 0.2, 0.32), ball(red, (0, 0.43, 0.36), (0.18, 0.26, 0.18)))
eyes = [ball(white, (x, -0.44, 0.48), (0.06, 0.06, 0.07)) for x in (0.07, -0.07)]
pupils = [ball(dark, (x, -0.49, 0.48), (0.03, 0.02, 0.04)) for x in (0.07, -0.07)]
head = part("head", body, (0, -0.2, 0.34), ball(red, (0, -0.33, 0.42), (0.16, 0.16, 0.15)), *eyes, *pupils)
stalk = ball(dark, (0.1, -0.35, 0.66), (0.012, 0.012, 0.14), (15, 20, 0))
part("left_feeler", head, (0.06, -0.32, 0.55), stalk, ball(red, (0.14, -0.38, 0.78), (0.035, 0.035, 0.035)))
leg = part("left_leg_1", body, (0.1, -0.1, 0.28), ball(dark, (0.21, -0.1, 0.34), (0.14, 0.028, 0.028), (0, -30, 0)))
part("shin", leg, (0.32, -0.1, 0.4), ball(dark, (0.39, -0.1, 0.2), (0.025, 0.025, 0.22), (0, -20, 0)))

out = Path(sys.argv[sys.argv.index("--") + 1]).resolve()
out.mkdir(parents=True, exist_ok=True)
bpy.ops.export_scene.gltf(filepath=str(out / "ant.glb"), export_format="GLB", export_yup=True, export_apply=True)
