// Runs a WASI program with its arguments. It can reach the files of the current folder.
import {readFileSync} from "node:fs";
import {WASI} from "node:wasi";

const args = process.argv.slice(2);
const wasi = new WASI({version: "preview1", args, preopens: {".": "."}, returnOnExit: true});
const program = new WebAssembly.Module(readFileSync(args[0]));
const instance = new WebAssembly.Instance(program, {wasi_snapshot_preview1: wasi.wasiImport});
process.exitCode = wasi.start(instance);
