// Where scenes come from: the catalog, `tread play SCENARIO`, and the user's own files.
import type { Tread } from 'tread';
import { CROWD, PACKED } from './catalog.js';
import type { Scene } from './scene.js';

async function download(path: string): Promise<Response> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} gave HTTP status ${response.status}`);
  return response;
}

async function bytesOf(source: Response | File): Promise<Uint8Array> {
  return new Uint8Array(await source.arrayBuffer());
}

export async function builtInScene(tread: Tread | Promise<Tread>, id: string): Promise<Scene> {
  if (id === CROWD.id) {
    const { makeCrowdScene } = await import('./crowd.js');
    return { title: CROWD.title, bytes: makeCrowdScene(await tread) };
  }
  const scene = PACKED.find((each) => each.id === id) ?? PACKED[0];
  return { title: scene.title, bytes: await bytesOf(await download(`scenes/${scene.id}.tread`)) };
}

/** The one that the address names, or else the one that `tread play` was given, or the first. */
export async function firstScene(tread: Promise<Tread>, id: string | null): Promise<Scene> {
  const start = (await (await download('start.json')).json()) as { file?: string; name?: string };
  if (id !== null || start.file === undefined) return builtInScene(tread, id ?? '');
  return { title: start.name ?? start.file, bytes: await bytesOf(await download(start.file)) };
}

/** Among files that came together, the one to open. The rest may be its buffers and textures. */
export function mainFile(files: readonly File[]): File | undefined {
  return files.find((file) => /\.(glb|gltf|tread)$/i.test(file.name)) ?? files[0];
}

export async function sceneFromFile(
  tread: Tread,
  file: File,
  all: readonly File[],
): Promise<Scene> {
  if (/\.tread$/i.test(file.name)) return { title: file.name, bytes: await bytesOf(file) };
  if (/\.gl(b|tf)$/i.test(file.name)) {
    const [{ readGltf }, { sceneAround }] = await Promise.all([
      import('./gltf.js'),
      import('./furnish.js'),
    ]);
    return sceneAround(tread, file.name, await readGltf(file, all));
  }
  throw new Error(
    /\.(ya?ml|json)$/i.test(file.name)
      ? `the page reads no scenarios. Run: tread play ${file.name}`
      : 'only .glb, .gltf and .tread files can be opened here',
  );
}
