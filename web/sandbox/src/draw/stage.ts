import { Fog, MathUtils, NeutralToneMapping, PerspectiveCamera, PMREMGenerator } from 'three';
import { HemisphereLight, Scene, WebGLRenderer } from 'three';
import { SunLight } from 'three/addons/lights/SunLight.js';
import type { CameraView } from 'tread';
import { place } from './objects.js';
import { createSky, HAZE, TOWARD_SUN } from './sky.js';

/** m */
const SIGHT = 1600;
export const SHADOW_REACH = 130;

function createSun(): SunLight {
  const sun = new SunLight('#fff0db', 2.6);
  sun.position.copy(TOWARD_SUN);
  sun.castShadow = true;
  sun.shadow.mapSize.set(2048, 2048);
  sun.shadow.camera.far = SHADOW_REACH;
  sun.shadow.normalBias = 0.05;
  sun.shadow.bias = -0.0001;
  sun.shadow.radius = 1.5;
  return sun;
}

/** The renderer, the sky and the light. A plain stage is for machines with no graphics card. */
export class Stage {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(60, 1, 0.1, SIGHT);
  readonly #renderer: WebGLRenderer;
  readonly #isPlain: boolean;

  constructor(canvas: HTMLCanvasElement, isPlain: boolean) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: !isPlain });
    this.#isPlain = isPlain;
    this.#renderer.toneMapping = NeutralToneMapping;
    this.#renderer.shadowMap.enabled = !isPlain;
    const maker = new PMREMGenerator(this.#renderer);
    const skyLight = maker.fromScene(new Scene().add(createSky()), 0, 0.1, 100, { size: 64 });
    maker.dispose();
    this.scene.environment = skyLight.texture;
    this.scene.environmentIntensity = 0.5;
    this.scene.fog = new Fog(HAZE, 60, SIGHT / 2);
    // Light that has bounced off the ground, without which every shadow would be deep blue.
    const bounce = new HemisphereLight('#ffe9cf', '#d9c5a8', 0.85);
    this.scene.add(createSky(), createSun(), bounce);
    this.resize();
  }

  resize(): void {
    const [width, height] = [Math.max(innerWidth, 100), Math.max(innerHeight, 100)];
    this.#renderer.setSize(width, height, false);
    this.camera.aspect = width / height;
  }

  aim(view: CameraView): void {
    place(this.camera, view.pose);
    this.camera.fov = MathUtils.radToDeg(view.field_of_view);
    this.camera.near = view.near_plane;
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
  }

  /** `sharpness` is the share of the screen's resolution to draw at. */
  render(sharpness: number): void {
    const ratio = this.#isPlain ? 0.5 : sharpness * Math.min(devicePixelRatio, 2);
    if (ratio !== this.#renderer.getPixelRatio()) this.#renderer.setPixelRatio(ratio);
    this.#renderer.render(this.scene, this.camera);
  }
}
