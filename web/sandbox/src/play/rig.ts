import { LAYER_LEVEL } from 'tread';
import type { Block, Camera, CameraSettings, CameraView, Tread } from 'tread';
import type { Subject } from '../kinds/kind.js';

/** A camera of the library's, and the settings that it is used with. */
export class Rig {
  readonly camera: Block<Camera>;
  settings: CameraSettings;
  readonly #tread: Tread;

  constructor(tread: Tread, settings: Partial<CameraSettings>) {
    this.#tread = tread;
    this.camera = tread.block('camera');
    // It avoids the level alone: each flying crate would otherwise jerk it in.
    this.settings = { ...tread.cameraSettingsInit(), mask: LAYER_LEVEL, ...settings };
  }

  /** Throws, and keeps the old ones, if a setting is out of range. */
  change(settings: CameraSettings): void {
    this.#tread.cameraLook(this.camera, settings, 0, 0);
    this.settings = { ...settings };
  }

  look(right: number, down: number): void {
    this.#tread.cameraLook(this.camera, this.settings, right, down);
  }

  advance({ world, track }: Subject, spectate: boolean): void {
    this.#tread.cameraAdvance(this.camera, { ...this.settings, spectate }, world, track);
  }

  view({ world, track }: Subject, aspect: number, share: number, seconds: number): CameraView {
    const settings = { ...this.settings, aspect };
    return this.#tread.cameraGetView(this.camera, settings, world, track, share, seconds);
  }
}
