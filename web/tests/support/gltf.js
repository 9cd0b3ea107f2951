// A square of two triangles, 2 m across, as glTF. Its node makes it 60 m across, and 7 m up.

export const BUFFER = Buffer.concat([
  Buffer.from(Float32Array.of(-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1).buffer),
  Buffer.from(Uint16Array.of(0, 2, 1, 0, 3, 2).buffer),
]);

export function squareJson(uri) {
  return JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0, translation: [100, 7, 0], scale: [30, 1, 30] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    accessors: [
      {
        bufferView: 0,
        componentType: 5126,
        count: 4,
        type: 'VEC3',
        min: [-1, 0, -1],
        max: [1, 0, 1],
      },
      { bufferView: 0, byteOffset: 48, componentType: 5123, count: 6, type: 'SCALAR' },
    ],
    bufferViews: [{ buffer: 0, byteLength: BUFFER.length }],
    buffers: [{ uri, byteLength: BUFFER.length }],
  });
}

export function squareGlb(buffer = BUFFER) {
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const text = squareJson().padEnd(4 * Math.ceil(squareJson().length / 4));
  const chunks = Buffer.concat([
    words(text.length),
    Buffer.from(`JSON${text}`),
    words(buffer.length),
    Buffer.from('BIN\0'),
    buffer,
  ]);
  return Buffer.concat([Buffer.from('glTF'), words(2, 12 + chunks.length), chunks]);
}
