// The material of the level. Its pattern lies in each piece's own frame, so it moves with a
// platform, and it has a scale for every speed: grain, metres, and squares of ten.
import { DoubleSide, MeshStandardMaterial } from 'three';
import { NOISE } from './noise.js';
import { shared } from './objects.js';

const VARYINGS = 'varying vec3 ownPoint, ownNormal; varying vec2 ownFinish;';

const PATTERN = /* glsl */ `
  ${NOISE}

  // How much of a pixel lines of this width cover. Too fine to see, they fade to their average.
  float ruled(vec2 point, float width) {
    vec2 pixel = fwidth(point) + 1e-6;
    vec2 away = abs(fract(point + 0.5) - 0.5);
    vec2 cover = clamp((0.5 * width - away) / pixel + 0.5, vec2(0.0), min(width / pixel, 1.0));
    cover = mix(cover, vec2(width), smoothstep(0.15, 0.5, pixel));
    return max(cover.x, cover.y);
  }

  float chequered(vec2 point) {
    vec2 wave = clamp((abs(fract(point * 0.5 + 0.25) - 0.5) - 0.25) / (0.25 * fwidth(point) + 1e-6),
                      -1.0, 1.0);
    return wave.x * wave.y;
  }

  float shade(float built, float lightness) {
    vec3 facing = abs(ownNormal);
    bool isLevel = facing.y > 0.5 || built < 0.2;
    vec2 point = isLevel ? ownPoint.xz : facing.x > facing.z ? ownPoint.zy : ownPoint.xy;
    float blur = length(fwidth(point));
    float grain = (valueNoise(point * 22.0) - 0.5) * (1.0 - smoothstep(0.02, 0.09, blur));
    float tufts = (valueNoise(point * 2.3) - 0.5) * (1.0 - smoothstep(0.2, 0.9, blur));
    float patches = layeredNoise(point * 0.09) - 0.5;
    float wild = 1.0 + 0.3 * grain + 0.22 * tufts + 0.75 * patches;
    float made = 1.0 + 0.09 * grain + 0.03 * tufts + 0.14 * patches + 0.06 * chequered(point * 0.2)
      + 0.3 * ruled(point, 0.03) + 0.35 * ruled(point * 0.2, 0.012);
    // A gentle ramp would otherwise be lost against the floor.
    float ramp = smoothstep(0.04, 0.12, length(ownNormal.xz)) * smoothstep(0.7, 0.95, facing.y);
    made *= 1.0 + ramp * (0.65 - lightness);
    return mix(wild, made, built);
  }
`;

/** Geometry gives it `color`, and `finish`: a look's roughness and how built it is. */
export const SURFACE = shared(new MeshStandardMaterial({ vertexColors: true, side: DoubleSide }));

SURFACE.onBeforeCompile = (shader) => {
  shader.vertexShader = shader.vertexShader.replace(
    'void main() {',
    `${VARYINGS} attribute vec2 finish;
    void main() { ownPoint = position; ownNormal = normal; ownFinish = finish;`,
  );
  shader.fragmentShader = shader.fragmentShader
    .replace('void main() {', `${VARYINGS} ${PATTERN} void main() {`)
    .replace(
      '#include <roughnessmap_fragment>',
      'float roughnessFactor = ownFinish.x; diffuseColor.rgb *= shade(ownFinish.y, diffuseColor.g);',
    );
};
