"""What the camera sees: the printed parts and glossy dice, path-traced under the tower's own lamps."""

from typing import Any

import cv2
import mitsuba as mi
import numpy as np
from trimesh import transformations

from hardware.cad import arch
from hardware.cad.assembly import whole_tower
from hardware.cad.die import engraved
from hardware.cad.shapes import Array, Vector, box
from hardware.cad.tray import felt
from hardware.design import Design
from hardware.optics import DIE, Camera
from hardware.render.meshes import film, matte, rgb, shape

WHITE, BLACK = (0.8, 0.8, 0.76), (0.015, 0.015, 0.02)
BODIES_AND_PAINTS = [
    (WHITE, BLACK),
    (BLACK, WHITE),
    ((0.55, 0.02, 0.02), WHITE),
    ((0.02, 0.08, 0.5), WHITE),
    ((0.8, 0.55, 0.03), BLACK),
    ((0.2, 0.03, 0.35), (0.7, 0.5, 0.1)),
]
FELTS = [(0.03, 0.2, 0.07), (0.04, 0.1, 0.3), (0.16, 0.16, 0.17), (0.25, 0.03, 0.04)]
FILAMENT, TABLE = (0.22, 0.22, 0.24), (0.3, 0.18, 0.09)
LAMP_RADIANCE, ROOM_RADIANCE = 1.0, 0.003
"""The lamps give most of the light, as in a dim room."""
MEAN_EXPOSURE = 0.16


def top_centre(design: Design, camera: Camera, pose: Array) -> tuple[float, float]:
    """Where in the picture the middle of a flat die's top face is."""
    width, height = camera.pixels
    x, y, z = pose[:3]
    scale = width / camera.seen(design.lens_height(camera) - z - DIE / 2)[0]
    return width / 2 + (y - design.middle) * scale, height / 2 + x * scale


def camera_view(design: Design, camera: Camera, poses: Array, seed: int, samples: int = 8) -> Array:
    """A picture in OpenCV's colour order. The seed picks the felt and the dice."""
    random = np.random.default_rng(seed)
    lens = [0, design.middle, design.lens_height(camera)]
    sensor = {
        "type": "perspective",
        "fov": camera.field[0],
        "to_world": mi.ScalarTransform4f().look_at(lens, [0, design.middle, 0], [-1, 0, 0]),
        "film": film(*camera.pixels),
        "sampler": {"type": "multijitter", "sample_count": samples},
    }
    things = [
        *(shape(part.solid, matte(FILAMENT)) for part in whole_tower(design).parts),
        shape(felt(design), matte(FELTS[random.integers(len(FELTS))])),
        shape(box((-900, 900), (-900, 900), (design.table - 5, design.table)), matte(TABLE)),
        {"type": "constant", "radiance": rgb(ROOM_RADIANCE), "sampling_weight": 0.2},
        *_lamps(design),
        *_dice(poses, random),
    ]
    scene = {"type": "scene", "integrator": {"type": "path", "max_depth": 3}, "sensor": sensor}
    light = mi.render(
        mi.load_dict(scene | {f"thing{n}": thing for n, thing in enumerate(things)}), seed=mi.UInt32(seed)
    )
    return _develop(np.array(light))


def _lamps(design: Design) -> list[dict[str, Any]]:
    first, second, third, _ = np.array(arch.lamp(design).glowing_corners())
    sideways, lengthways = (second - first) / 2, (third - second) / 2
    facing = np.cross(sideways, lengthways)
    facing /= np.linalg.norm(facing)
    right = np.eye(4)
    right[:3] = np.column_stack([sideways, lengthways, facing, (first + third) / 2 + 0.05 * facing])
    half_turn = transformations.rotation_matrix(np.pi, (0, 0, 1), (0, design.middle, 0))
    emitter = {"type": "area", "radiance": rgb(LAMP_RADIANCE)}
    return [
        {"type": "rectangle", "to_world": mi.ScalarTransform4f(place.tolist()), "emitter": emitter}
        for place in (right, half_turn @ right)
    ]


def _dice(poses: Array, random: np.random.Generator) -> list[Any]:
    body, paint = engraved(radius=random.uniform(1, 2.2), stroke=random.uniform(1.4, 2.6))
    body_colour, paint_colour = BODIES_AND_PAINTS[random.integers(len(BODIES_AND_PAINTS))]
    shapes = []
    for pose in poses:
        place = np.column_stack([transformations.quaternion_matrix(pose[3:])[:3, :3], pose[:3]])
        shapes += [shape(body.transform(place), _glossy(body_colour))]
        shapes += [shape(paint.transform(place), matte(paint_colour))]
    return shapes


def _glossy(colour: Vector) -> dict[str, Any]:
    return {"type": "roughplastic", "diffuse_reflectance": rgb(colour), "alpha": 0.06}


def _develop(light: Array) -> Array:
    """Expose for the mean, letting bright dice clip, and smooth the grain, as a camera does."""
    exposed = np.clip(light * MEAN_EXPOSURE / light.mean(), 0, 1)
    picture = (255 * exposed[..., ::-1] ** (1 / 2.2)).astype(np.uint8)
    return np.asarray(cv2.bilateralFilter(cv2.GaussianBlur(picture, (0, 0), 0.7), 5, 25, 2))
