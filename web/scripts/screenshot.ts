// Drives over the proving ground's jump, and saves the README's picture, or writes it to the given path.
import { inCheckout, startChromium, startPlay } from './launch.js';

const [server, browser] = await Promise.all([startPlay(), startChromium()]);
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 810 } });
  const step = (ticks: number) => page.evaluate((count) => globalThis.sandbox?.step(count), ticks);
  await page.goto(`${server.url}?paused`);
  await page.waitForFunction(() => globalThis.sandbox);
  await step(180);
  await page.keyboard.down('KeyW');
  await step(285);
  await page.evaluate(() => globalThis.sandbox?.session.look(1400, -30));
  await step(1);
  const path = process.argv[2] ?? inCheckout('docs/sandbox.jpg');
  await page.screenshot({ path, timeout: 120_000 });
} finally {
  await Promise.all([server.stop(), browser.close()]);
}
