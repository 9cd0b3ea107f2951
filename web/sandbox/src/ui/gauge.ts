import type { Sandbox } from '../sandbox.js';
import { find, make, setText } from './dom.js';

export function createGauge(sandbox: Sandbox): () => void {
  const [speed, unit, note] = [make('strong'), make('small'), make('em')];
  const dial = find('gauge');
  dial.append(speed, unit, note);
  return () => {
    const { player, subject } = sandbox.session;
    const gauge = player.playable?.gauge(subject);
    dial.hidden = !gauge;
    if (!gauge) return;
    setText(speed, gauge.speed);
    setText(unit, gauge.unit);
    setText(note, gauge.note);
    dial.style.setProperty('--fill', Math.min(gauge.fill, 1).toFixed(3));
  };
}
