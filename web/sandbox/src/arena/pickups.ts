// Repairs and fuel, each turning in a column of light.
import { CylinderGeometry, Group, Mesh, MeshBasicMaterial, MeshStandardMaterial } from 'three';
import { Kit, TRIM } from '../draw/kit.js';
import type { ArenaPickupView } from './generated/types.js';

/** In the order of arena_pickup_type. */
export const PICKUP_COLOURS = ['#35e07a', '#ffc531'];
const REPAIR = 0;

function createPickup(type: number): Group {
  const color = PICKUP_COLOURS[type];
  const glow = new MeshStandardMaterial({ color, emissive: color, emissiveIntensity: 0.5 });
  const kit = new Kit();
  if (type === REPAIR) {
    kit.box(glow, [1.6, 0.5, 0.5], [0, 0, 0], 0.08).box(glow, [0.5, 1.6, 0.5], [0, 0, 0], 0.08);
  } else {
    kit.box(glow, [1.1, 1.3, 0.5], [0, 0, 0], 0.12);
    kit.tube(TRIM, 0.06, [-0.4, 0.6, 0], [-0.4, 0.85, 0], [0.1, 0.85, 0], [0.1, 0.6, 0]);
    kit.rod(TRIM, 0.11, [0.35, 0.55, 0], [0.55, 0.9, 0]);
  }
  const light = new MeshBasicMaterial({
    color,
    transparent: true,
    opacity: 0.16,
    depthWrite: false,
  });
  return kit
    .build()
    .add(new Mesh(new CylinderGeometry(1.2, 1.2, 6, 20, 1, true).translate(0, 1, 0), light));
}

export class Pickups {
  readonly root = new Group();

  draw(pickups: readonly ArenaPickupView[], time: number): void {
    for (const [index, { position, type, return_time }] of pickups.entries()) {
      const model = this.root.children[index] ?? createPickup(type);
      if (!model.parent) this.root.add(model);
      model.visible = return_time === 0;
      model.position.copy(position).y += 1.5 + 0.2 * Math.sin(2 * time);
      model.rotation.y = 1.5 * time;
    }
  }
}
