// Runs a WASI program with its arguments. It can reach the files of the current folder.
import {readFileSync} from "node:fs";
import {WASI} from "node:wasi";

const args = process.argv.slice(2);
const wasi = new WASI({version: "preview1", args, preopens: {".": "."}, returnOnExit: true});
const program = new WebAssembly.Module(readFileSync(args[0]));
// Called straight from WebAssembly, Node's functions can start a garbage collection where V8 allows
// none, which aborts the process (nodejs/node#46777). Called from JavaScript, they are safe.
const system = Object.fromEntries(
    Object.entries(wasi.wasiImport).map(([name, call]) => [name, (...given) => call(...given)]));
const instance = new WebAssembly.Instance(program, {wasi_snapshot_preview1: system});
process.exitCode = wasi.start(instance);
