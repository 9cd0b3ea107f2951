// A walker's hull and legs, put where the library says.
import { Group } from 'three';
import type { Leg } from 'tread';
import { paint } from '../../draw/kit.js';
import { place } from '../../draw/objects.js';
import { prefab } from '../../draw/prefab.js';
import { outlineOf } from '../../draw/shapes.js';
import type { Sticks } from '../../draw/sticks.js';
import type { Model, Overlays, Subject } from '../kind.js';
import { createHull } from './hull.js';
import { createLeg } from './leg.js';
import { overlay as showMotion } from './readings.js';

const PARTS = ['thigh', 'shin', 'foot'] as const;
const UP = { x: 0, y: 1, z: 0 };

export function appearance({ world, state }: Subject): unknown {
  const { parts, leg_pairs, foot_length, ankle_height } = world.tuningGet(state.tuning, 'walker');
  return [parts, leg_pairs, foot_length, ankle_height];
}

export function createModel({ tread, world, id, state, paint: chosen }: Subject): Model {
  const tuning = world.tuningGet(state.tuning, 'walker');
  const colour = paint(chosen ?? world.entitiesList('walker').indexOf(id) + 2);
  const hull = prefab(['hull', tuning.parts, tuning.leg_pairs], colour, (own) =>
    createHull(tuning, own),
  );
  const limbs = tuning.leg_pairs
    .flatMap((pair) => [pair, pair])
    .map((pair) => createLeg(tuning, pair, colour));
  const loose = new Group().add(hull, ...limbs.flatMap((limb) => PARTS.map((part) => limb[part])));
  const legs = tread.block('legs');
  let shown: Leg[] = [];
  let hasAdvanced = false;

  function advance(subject: Subject): void {
    tread.legsAdvance(legs, subject.world, subject.track);
    hasAdvanced = true;
  }

  function draw(subject: Subject, _: unknown, share: number): void {
    if (!hasAdvanced) advance(subject);
    place(hull, tread.legsGetHull(legs, subject.track, share));
    shown = limbs.map((limb, index) => {
      const leg = tread.legsGetLeg(legs, subject.track, share, index);
      for (const part of PARTS) place(limb[part], leg[part]);
      return leg;
    });
  }

  function overlay(subject: Subject, sticks: Sticks, wanted: Overlays): void {
    showMotion(subject, sticks, wanted);
    for (const { foot, ground } of wanted.contacts ? shown : []) {
      if (ground !== 0) sticks.addContact(foot.position, tread.rotate(foot.rotation, UP));
    }
  }

  const outline = () => outlineOf(tuning.parts);
  return { body: new Group(), loose, advance, draw, overlay, outline };
}
