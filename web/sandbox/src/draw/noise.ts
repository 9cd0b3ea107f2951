/** Value noise from 0 to 1, in GLSL. Its hash uses no sine, which some GPUs round coarsely. */
export const NOISE = /* glsl */ `
  float latticeValue(vec2 corner) {
    uvec2 cell = uvec2(ivec2(corner));
    uint bits = cell.x * 0x9e3779b1u ^ cell.y * 0x85ebca77u;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    return float((bits ^ bits >> 13) & 0xffffu) / 65535.0;
  }

  float valueNoise(vec2 point) {
    vec2 corner = floor(point);
    vec2 blend = smoothstep(0.0, 1.0, point - corner);
    return mix(
      mix(latticeValue(corner), latticeValue(corner + vec2(1, 0)), blend.x),
      mix(latticeValue(corner + vec2(0, 1)), latticeValue(corner + vec2(1, 1)), blend.x),
      blend.y);
  }

  float layeredNoise(vec2 point) {
    return 0.54 * valueNoise(point) + 0.27 * valueNoise(2.1 * point + 7.0)
      + 0.13 * valueNoise(4.3 * point + 3.0) + 0.06 * valueNoise(9.1 * point);
  }
`;
