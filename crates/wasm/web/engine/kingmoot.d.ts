// What `crates/wasm/src/lib.rs` exports. `scripts/site.py` makes the `kingmoot.js` that has them.

export default function start(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function routes(): string;
/** It throws a refusal as a string. */
export function answer(route: number, argument: string, body: Uint8Array): string | undefined;
export function train(): boolean | undefined;
export function saveTraining(): void;
export function abandonTraining(why: string): void;
