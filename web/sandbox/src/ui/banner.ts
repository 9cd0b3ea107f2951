// A line that says what state the page is in, when that is not plain play.
import type { Sandbox } from '../sandbox.js';
import { find, setText } from './dom.js';

function bannerText({ session, devices }: Sandbox): string {
  const { timeline, player } = session;
  if (timeline.isReviewing && timeline.mismatch !== undefined) {
    return `This replay differs from its recording from tick ${timeline.mismatch} on`;
  }
  if (timeline.isReviewing) return 'Replay. Touch a control to play on from here';
  if (player.leadsCrowd)
    return session.cast.destination ? '' : 'Click the ground to send them there';
  const needsMouse = player.playable?.facesCamera && !devices.hasMouse && !devices.usesPad;
  return needsMouse ? 'Click to look around with the mouse. Esc frees it' : '';
}

export function createBanner(sandbox: Sandbox): () => void {
  const banner = find('banner');
  return () => {
    setText(banner, bannerText(sandbox));
    banner.hidden = banner.textContent === '';
  };
}
