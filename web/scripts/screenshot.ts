// Plays the proving ground's jump, and saves the README's picture as docs/sandbox.jpg.
import { inCheckout, startChromium, startPlay } from './launch.js';

const [server, browser] = await Promise.all([startPlay(), startChromium()]);
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 810 } });
  const step = (ticks: number) => page.evaluate((count) => globalThis.sandbox?.step(count), ticks);
  await page.goto(`${server.url}?paused`);
  await page.waitForFunction(() => globalThis.sandbox);
  await step(360);
  await page.keyboard.down('KeyW');
  await step(300);
  await page.evaluate(() => globalThis.sandbox?.session.look(-380, 40));
  await step(1);
  await page.screenshot({ path: inCheckout('docs/sandbox.jpg'), quality: 88, timeout: 120_000 });
} finally {
  await Promise.all([server.stop(), browser.close()]);
}
