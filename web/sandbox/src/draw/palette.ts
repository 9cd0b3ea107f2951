// How the world's materials look, by name.
import { Color } from 'three';

export interface Look {
  colour: Color;
  roughness: number;
  /** From 0 for wild ground, which is mottled, to 1 for what is built, which is ruled in metres. */
  built: number;
}

function look(colour: string, roughness = 0.85, built = 1): Look {
  return { colour: new Color(colour), roughness, built };
}

const LOOKS = new Map([
  ['pavement', look('#8d918f')],
  ['dirt', look('#a07a52', 1, 0)],
  ['light_brush', look('#749c4c', 1, 0)],
  ['heavy_brush', look('#4b7440', 1, 0)],
  ['bog', look('#5a5238', 0.45, 0)],
  ['sand', look('#dcc48c', 1, 0)],
  ['deep_water', look('#2f6f9f', 0.1, 0)],
  ['ice', look('#a5dcf2', 0.12, 0.4)],
  // The example scenarios add these, to tell their parts apart.
  ['tarmac', look('#55575c')],
  ['wet_tarmac', look('#3c4552', 0.2)],
  ['ivy', look('#5c9a4c', 1, 0.25)],
  ['white', look('#e9e7e2')],
  ['orange', look('#f58435')],
  ['yellow', look('#f7c531')],
  ['red', look('#d9483b')],
  ['teal', look('#27b3a8')],
  ['blue', look('#3f7fdc')],
]);

/** Any other name gets a colour of its own, the same each time. */
export function lookOf(material: string): Look {
  let hue = 0;
  for (const letter of material) hue = (hue * 31 + letter.charCodeAt(0)) % 360;
  return LOOKS.get(material.toLowerCase()) ?? look(`hsl(${hue}, 35%, 58%)`);
}
