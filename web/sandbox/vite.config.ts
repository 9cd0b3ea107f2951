import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vite';
import { PACKED } from './src/scenes/catalog.js';

const inCheckout = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const OUTPUT = inCheckout('build/sandbox');

/** The page reads no YAML, so the native program packs each scene beside it. */
const packScenes: Plugin = {
  name: 'pack-scenes',
  writeBundle() {
    mkdirSync(`${OUTPUT}/scenes`, { recursive: true });
    for (const { id } of PACKED) {
      const words = ['pack', `examples/${id}.yaml`, '-o', `${OUTPUT}/scenes/${id}.tread`];
      execFileSync(inCheckout('build/tread'), words, { cwd: inCheckout('.') });
    }
  },
};

export default defineConfig({
  // Relative addresses, so that it works from any folder of any host.
  base: './',
  plugins: [packScenes],
  resolve: { alias: { tread: inCheckout('web/dist/index.js') } },
  build: {
    outDir: OUTPUT,
    emptyOutDir: true,
    target: 'es2022',
    chunkSizeWarningLimit: 1200,
    reportCompressedSize: false,
  },
});
