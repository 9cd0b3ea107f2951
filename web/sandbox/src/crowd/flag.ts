import { MeshBasicMaterial, type Group } from 'three';
import { Kit, WHITE } from '../draw/kit.js';
import { shared } from '../draw/objects.js';

const CLOTH = shared(new MeshBasicMaterial({ color: '#ff5a14' }));

/** Marks where the crowd was sent. It is 1 m high, and is scaled to be seen from any distance. */
export function createFlag(): Group {
  const pennant = new Kit().slab(CLOTH, 0.1, [
    [0, 0.6],
    [0.6, 0.8],
    [0, 1],
  ]);
  const cloth = pennant.build().rotateY(Math.PI / 2);
  cloth.scale.x = 0.1;
  return new Kit().rod(WHITE, 0.018, [0, 0, 0], [0, 1.03, 0]).build().add(cloth);
}
