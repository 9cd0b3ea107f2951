// A name and a health bar over each enemy in sight, and a word over each empty ride.
import { Vector3 } from 'three';
import { LAYER_LEVEL, type Id, type Position } from 'tread';
import { paintColour } from '../../draw/kit.js';
import { make, setText } from '../../ui/dom.js';
import { RIDES } from '../controls.js';
import type { Game } from '../game.js';
import { pin } from './screen.js';

/** m from the ground to the top of each ride. */
const HEIGHTS = [2, 2.7, 7.6, 1.9];

interface Tag {
  body: Id;
  ride: number;
  text: string;
  colour: string;
  /** From 0 to 1; undefined for no bar. */
  health?: number;
}

function tagsOf({ fighters, me, rules, world }: Game): Tag[] {
  const enemies = fighters.filter((each) => each !== me && each.body !== 0);
  const empty = rules.hulks(world).filter(({ wrecked }) => !wrecked);
  return [
    ...enemies.map(({ body, ride, name, player, protection, health, max_health }) => ({
      body,
      ride,
      text: protection > 0 ? `${name} (shielded)` : name,
      colour: paintColour(player),
      health: health / max_health,
    })),
    ...empty.map(({ body, ride }) => ({
      body,
      ride,
      text: `Empty ${RIDES[ride]?.title.toLowerCase() ?? ''}`,
      colour: 'white',
    })),
  ];
}

/** The top of it, unless the level hides that. */
function visibleTop({ cast, stage, world }: Game, { body, ride }: Tag): Position | undefined {
  const top = new Vector3().copy(cast.drawnAt(body));
  top.y += HEIGHTS[ride] ?? 0;
  const plain = ({ x, y, z }: Vector3) => ({ x, y, z });
  const way = top.clone().sub(stage.camera.position);
  const ray = { origin: plain(stage.camera.position), direction: plain(way), length: way.length() };
  return ray.length > 0 && world.castRay(ray, { mask: LAYER_LEVEL }).entity === 0 ? top : undefined;
}

export function createTags(game: Game, hud: HTMLElement): () => void {
  const layer = make('div', { id: 'tags' });
  const elements: HTMLElement[] = [];
  hud.append(layer);
  return () => {
    const tags = game.isAway ? [] : tagsOf(game);
    for (const spare of elements.splice(tags.length)) spare.remove();
    for (const [index, tag] of tags.entries()) {
      const element = (elements[index] ??= layer.appendChild(make('div')));
      setText(element, tag.text);
      element.classList.toggle('living', tag.health !== undefined);
      element.style.setProperty('--paint', tag.colour);
      element.style.setProperty('--share', (tag.health ?? 0).toFixed(2));
      pin(element, game.stage.camera, visibleTop(game, tag));
    }
  };
}
