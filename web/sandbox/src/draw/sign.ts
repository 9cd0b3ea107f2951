import { CanvasTexture, MathUtils, Sprite, SpriteMaterial, SRGBColorSpace, Vector3 } from 'three';

const FONT = '600 56px system-ui, sans-serif';
const PIXELS_HIGH = 96;
/** So many of its own heights from the camera it is gone, and whole: close by it would block the view. */
const [GONE, WHOLE] = [16, 24];

/** A label that faces the camera, `height` metres tall. */
export function createSign(text: string, height: number): Sprite {
  const canvas = document.createElement('canvas');
  const pen = canvas.getContext('2d');
  if (!pen) return new Sprite();
  pen.font = FONT;
  canvas.width = Math.ceil(pen.measureText(text).width) + PIXELS_HIGH;
  canvas.height = PIXELS_HIGH;
  pen.fillStyle = 'rgba(20, 26, 36, 0.72)';
  pen.roundRect(0, 0, canvas.width, canvas.height, PIXELS_HIGH / 2);
  pen.fill();
  pen.font = FONT;
  pen.fillStyle = 'white';
  pen.textAlign = 'center';
  pen.textBaseline = 'middle';
  pen.fillText(text, canvas.width / 2, 0.53 * canvas.height);
  const map = new CanvasTexture(canvas);
  map.colorSpace = SRGBColorSpace;
  const sign = new Sprite(new SpriteMaterial({ map, depthWrite: false, toneMapped: false }));
  sign.scale.set((height * canvas.width) / canvas.height, height, 1);
  sign.onBeforeRender = (_renderer, _scene, camera) => {
    const distance = sign.getWorldPosition(new Vector3()).distanceTo(camera.position);
    sign.material.opacity = MathUtils.smoothstep(distance / height, GONE, WHOLE);
  };
  return sign;
}
