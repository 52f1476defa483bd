"""Writes reference.json: what SciPy gives for each kind of curve. Run it in this folder, with SciPy installed."""

import json

import numpy as np
from scipy.interpolate import BPoly, BSpline, CubicHermiteSpline, CubicSpline
from scipy.optimize import brentq

POINTS = [
    [[0, 10], [1, 40], [2, -20], [3, 5], [4, 30], [5, 0], [6, 25]],
    [[0.5, -3], [0.6, 80], [2.1, 75], [2.4, -40], [5, 12], [5.05, 9]],
    [[0, 0], [0.3, 1], [4, -1], [4.5, 2], [9, 7]],
    [[0, 1], [2, 5]],
]


def padded(points: np.ndarray, wraps: bool, count: int) -> np.ndarray:
    """The points with `count` more at each end."""
    if not wraps:
        return np.pad(points, ((count, count), (0, 0)), mode="reflect", reflect_type="odd")
    period, size = [points[-1, 0] - points[0, 0], 0], len(points) - 1
    laps = np.concatenate([points[:-1] + np.multiply(lap, period) for lap in range(-count, count + 2)])
    return laps[count * size - count : count * size + size + count + 1]


def by_time(curve, low: float, high: float):
    """A curve of time and value against a parameter, as value against time."""
    return lambda time: curve(brentq(lambda u: curve(u)[0] - time, low, high, xtol=1e-14))[1]


def uniform(points: np.ndarray, wraps: bool, degree: int):
    control = padded(points, wraps, 5)
    return by_time(BSpline(np.arange(len(control) + degree + 1), control, degree), degree, len(control))


def bezier(points: np.ndarray):
    groups = [points[start : start + 4] for start in range(0, len(points) - 1, 3)]
    pieces = [(group[-1, 0], by_time(BPoly(group[:, None, :], [0, 1]), 0, 1)) for group in groups]
    return lambda time: next(piece for end, piece in pieces if time <= end)(time)


cases = []
for given in POINTS:
    for wraps in (False, True):
        points = np.array(given, float)
        if wraps:
            points[-1, 1] = points[0, 1]
        times, values = points.T
        around = padded(points, wraps, 1)
        rise = around[2:] - around[:-2]
        curves = [
            ("Linear", None, lambda time: np.interp(time, times, values)),
            ("Natural", None, CubicSpline(times, values, bc_type="periodic" if wraps else "natural")),
            ("CatmullRom", None, CubicHermiteSpline(times, values, rise[:, 1] / rise[:, 0])),
            ("Bezier", None, bezier(points)),
            ("BSpline", None, uniform(points, wraps, 3)),
            ("Subdivision", [1, 3, 3, 1], uniform(points, wraps, 2)),
            ("Subdivision", [1, 5, 10, 10, 5, 1], uniform(points, wraps, 4)),
        ]
        for kind, mask, curve in curves:
            found = [round(float(curve(time)), 9) for time in np.linspace(times[0], times[-1], 14)]
            cases.append({"kind": kind, "mask": mask, "wraps": wraps, "points": given, "values": found})

with open("reference.json", "w") as file:
    file.write("[\n" + ",\n".join(json.dumps(case, separators=(",", ":")) for case in cases) + "\n]\n")
