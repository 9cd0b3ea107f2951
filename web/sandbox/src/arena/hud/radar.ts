// Enemies and pick-ups from above, with the way that the camera looks at the top.
import type { Position } from 'tread';
import { paintColour } from '../../draw/kit.js';
import { make } from '../../ui/dom.js';
import type { Game } from '../game.js';
import { PICKUP_COLOURS } from '../pickups.js';
import { offsetFrom } from './screen.js';

/** The canvas's pixels from its middle to its rim, which are two to each of the page's. */
const [RADIUS, MARGIN] = [150, 14];
/** m to the rim. An enemy further off is drawn on it. */
const RANGE = 110;

export function createRadar(game: Game, hud: HTMLElement): () => void {
  const canvas = make('canvas', {
    id: 'radar',
    className: 'glass',
    width: 2 * RADIUS,
    height: 2 * RADIUS,
  });
  const pen = canvas.getContext('2d');
  hud.append(canvas);
  return () => {
    const { me, stage } = game;
    canvas.hidden = !me?.body;
    if (!me?.body || !pen) return;
    const middle = offsetFrom(stage.camera, me.position);
    const locate = (point: Position) => {
      const { right, ahead } = offsetFrom(stage.camera, point);
      const [x, y] = [right - middle.right, middle.ahead - ahead];
      const distance = Math.hypot(x, y);
      const scale = (RADIUS - MARGIN) / Math.max(distance, RANGE);
      return { x: RADIUS + scale * x, y: RADIUS + scale * y, isFar: distance > RANGE };
    };
    pen.reset();
    pen.fillStyle = 'rgb(255 255 255 / 10%)';
    pen.moveTo(RADIUS, RADIUS);
    pen.arc(RADIUS, RADIUS, RADIUS, -0.75 * Math.PI, -0.25 * Math.PI);
    pen.fill();
    for (const { position, type, return_time } of game.rules.pickups(game.world)) {
      const { x, y, isFar } = locate(position);
      if (isFar || return_time > 0) continue;
      pen.fillStyle = PICKUP_COLOURS[type] ?? '';
      pen.fillRect(x - 7, y - 2, 14, 4);
      pen.fillRect(x - 2, y - 7, 4, 14);
    }
    for (const each of game.fighters.filter(({ body }) => body !== 0)) {
      const { x, y, isFar } = locate(each.position);
      pen.fillStyle = each === me ? 'white' : paintColour(each.player);
      pen.beginPath();
      pen.arc(x, y, isFar ? 5 : 8, 0, 2 * Math.PI);
      pen.fill();
    }
  };
}
