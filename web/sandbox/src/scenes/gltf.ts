// Reads a glTF model from files that the user has given, and from nowhere else.
import { LoadingManager, type Object3D } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACO_GLTF_CONFIG, DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const GLB_HEADER_SIZE = 12;

/** three.js would report these two as faults of JSON, or of a typed array. */
function checkFraming(bytes: ArrayBuffer): void {
  const start = new TextDecoder().decode(bytes.slice(0, 1024));
  if (start.trimStart().startsWith('{')) return;
  if (!start.startsWith('glTF') || bytes.byteLength < GLB_HEADER_SIZE) {
    throw new Error('it is not a glTF file');
  }
  const size = new DataView(bytes).getUint32(8, true);
  if (bytes.byteLength < size) {
    throw new Error(`it is cut short: it has ${bytes.byteLength} of its ${size} bytes`);
  }
}

export async function readGltf(file: File, all: readonly File[]): Promise<Object3D> {
  const bytes = await file.arrayBuffer();
  checkFraming(bytes);
  const given = new Map(all.map((each) => [each.name.toLowerCase(), URL.createObjectURL(each)]));
  const missing = new Set<string>();
  const manager = new LoadingManager().setURLModifier((url) => {
    if (/^(blob|data):/.test(url)) return url;
    const name = decodeURIComponent(url).split(/[/\\]/).pop() ?? '';
    if (!given.has(name.toLowerCase())) missing.add(name);
    return given.get(name.toLowerCase()) ?? 'data:,';
  });
  const draco = new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG);
  const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
  try {
    const { scene } = (await loader.parseAsync(bytes, '')) as { scene?: Object3D };
    if (scene) return scene;
  } catch (cause) {
    // A missing texture is no failure, but a missing buffer is.
    const buffers = [...missing].filter((name) => !/\.(png|jpe?g|webp|ktx2)$/i.test(name));
    const message =
      buffers.length > 0
        ? `it needs ${buffers.join(', ')}; drop them in together`
        : `its glTF is damaged (${cause instanceof Error ? cause.message : 'it cannot be decoded'}). For the place, run: tread inspect ${file.name}`;
    throw new Error(message, { cause });
  } finally {
    draco.dispose();
    for (const url of given.values()) URL.revokeObjectURL(url);
  }
  throw new Error('it has no scene');
}
