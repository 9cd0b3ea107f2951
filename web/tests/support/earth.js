// Textbook geodesy on WGS 84, in degrees, that shares nothing with Tread's.
const RADIAN = Math.PI / 180;
const { sin, cos, tan, asin, atan2, sqrt } = Math;
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** The place `x` m along the X axis of a transverse Mercator map, by Redfearn's series. */
export function eastOf({ latitude, longitude }, x) {
  const e2 = 0.00669437999014;
  const w = 1 - e2 * sin(latitude * RADIAN) ** 2;
  const ratio = w / (1 - e2);
  const q = (x * sqrt(w)) / 6378137;
  const t = tan(latitude * RADIAN);
  const fourth = (9 * ratio * (1 - t * t) - 4 * ratio ** 2 + 12 * t * t) / 24;
  return {
    latitude: latitude - (t * ratio * (q ** 2 / 2 - fourth * q ** 4)) / RADIAN,
    longitude:
      longitude + (q - (q ** 3 * (ratio + 2 * t * t)) / 6) / cos(latitude * RADIAN) / RADIAN,
    // The true heading of the map's north.
    convergence: (t * (q - (q ** 3 * (3 * ratio - 2 * ratio ** 2 + t * t)) / 3)) / RADIAN,
  };
}

/** North, east and down, in Earth-centred axes. */
function axesAt({ latitude, longitude }) {
  const [p, l] = [latitude * RADIAN, longitude * RADIAN];
  return [
    [-sin(p) * cos(l), -sin(p) * sin(l), cos(p)],
    [-sin(l), cos(l), 0],
    [-cos(p) * cos(l), -cos(p) * sin(l), -sin(p)],
  ];
}

export const toLocal = (place, vector) => axesAt(place).map((axis) => dot(axis, vector));
export const toCentred = (place, vector) =>
  [0, 1, 2].map((i) => axesAt(place).reduce((sum, axis, j) => sum + axis[i] * vector[j], 0));

/** Yaw, pitch and roll in radians, taken into other axes. */
function reframe([a, b, c], convert) {
  const [forward, right, down] = [
    [cos(a) * cos(b), sin(a) * cos(b), -sin(b)],
    [
      cos(a) * sin(b) * sin(c) - sin(a) * cos(c),
      sin(a) * sin(b) * sin(c) + cos(a) * cos(c),
      cos(b) * sin(c),
    ],
    [
      cos(a) * sin(b) * cos(c) + sin(a) * sin(c),
      sin(a) * sin(b) * cos(c) - cos(a) * sin(c),
      cos(b) * cos(c),
    ],
  ].map(convert);
  return [atan2(forward[1], forward[0]), -asin(forward[2]), atan2(right[2], down[2])];
}

/** From psi, theta and phi to heading, pitch and roll, and back. */
export const attitudeOf = (place, euler) =>
  reframe(euler, (axis) => toLocal(place, axis)).map((angle) => angle / RADIAN);
export const eulerOf = (place, attitude) =>
  reframe(
    attitude.map((angle) => angle * RADIAN),
    (axis) => toCentred(place, axis),
  );

export const degreesApart = (a, b) => Math.abs(((((a - b) % 360) + 540) % 360) - 180);
