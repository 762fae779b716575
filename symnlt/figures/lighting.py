"""Which way the faces of a surface point, and the shade that this gives them."""

import numpy as np

from symnlt.figures.picture import Eye, Floats, Look


def normals(faces: Floats) -> Floats:
    """Each face's normal, as long as twice its area."""
    return np.cross(faces[:, 2] - faces[:, 0], faces[:, 3] - faces[:, 1])


def unit_normals(faces: Floats) -> Floats:
    """That of a face with no area is 0."""
    normal = normals(faces)
    units: Floats = normal / (np.linalg.norm(normal, axis=1, keepdims=True) + 1e-300)
    return units


def lit(look: Look, faces: Floats, eye: Eye) -> Floats:
    """The red, green and blue of each face, from 0 to 1, under a lamp above the viewer's left shoulder."""
    lamp = np.array([-0.4, 0.6, 0.7]) @ eye.camera
    facing = abs(unit_normals(faces) @ lamp)[:, None]
    colour = np.array(list(bytes.fromhex(look.colour))) / 255
    shades: Floats = colour ** (3.2 - 2 * facing) * (0.8 + 0.2 * facing)
    return shades
