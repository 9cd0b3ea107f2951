import { BackSide, Color, Mesh, ShaderMaterial, SphereGeometry, Vector3 } from 'three';
import { NOISE } from './noise.js';

export const TOWARD_SUN = new Vector3(-0.62, 0.6, 0.42).normalize();
export const HAZE = new Color('#cfe0ee');

const VERTEX = /* glsl */ `
  varying vec3 direction;
  void main() {
    direction = position;
    gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
  }
`;

const FRAGMENT = /* glsl */ `
  uniform vec3 towardSun, haze, zenith, mountains, ground;
  varying vec3 direction;
  ${NOISE}

  vec3 withRidge(vec3 colour, vec3 ray, float seed, float height, float strength) {
    float rough = layeredNoise(normalize(ray.xz) * (3.0 + seed) + 11.0 * seed);
    float top = height * rough * rough;
    float inside = smoothstep(0.0, 0.0015, top - ray.y);
    return mix(colour, mix(haze, mountains, strength * smoothstep(0.0, 0.05, ray.y)), inside);
  }

  void main() {
    vec3 ray = normalize(direction);
    float up = max(ray.y, 0.0);
    vec3 colour = mix(haze, zenith, 1.0 - exp(-3.6 * up));
    float sunward = max(dot(ray, towardSun), 0.0);
    colour += vec3(1.0, 0.85, 0.6) * (0.25 * pow(sunward, 12.0) + 4.0 * pow(sunward, 1500.0));

    float cover = layeredNoise(2.2 * ray.xz / (up + 0.14));
    float cloud = smoothstep(0.55, 0.78, cover) * smoothstep(0.02, 0.2, up);
    colour = mix(colour, vec3(1.0), 0.85 * cloud);

    if (ray.y < 0.2) colour = withRidge(withRidge(colour, ray, 1.0, 0.17, 0.5), ray, 2.0, 0.1, 0.9);
    gl_FragColor = vec4(mix(colour, ground, smoothstep(0.02, 0.4, -ray.y)), 1.0);
    #include <colorspace_fragment>
  }
`;

/** A dome that is always around the camera, and behind all else. */
export function createSky(): Mesh {
  const material = new ShaderMaterial({
    uniforms: {
      towardSun: { value: TOWARD_SUN },
      haze: { value: HAZE },
      zenith: { value: new Color('#3a7fd8') },
      mountains: { value: new Color('#7f9fc4') },
      ground: { value: new Color('#8d939b') },
    },
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    side: BackSide,
    depthWrite: false,
  });
  const sky = new Mesh(new SphereGeometry(10), material);
  sky.frustumCulled = false;
  // After the solid things, so that only the pixels that show it are shaded.
  sky.renderOrder = 1;
  return sky;
}
