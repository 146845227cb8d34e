// The WebAssembly: whether this browser can run it, and fetching it once for all of a tab's workers.

/** The smallest module with a SIMD type: it declares one function that takes a `v128`. */
const SIMD = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 0x60, 1, 0x7b, 0);
const KEPT = 'Anything that you saved here is kept.';

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiling;

/** Why the engine cannot run here, if it cannot. */
export function obstacle() {
  if (!isSecureContext) return 'Kingmoot works only at an address that starts with https.';
  if (globalThis.WebAssembly?.validate(SIMD)) return undefined;
  return `Kingmoot needs WebAssembly with SIMD, which this browser lacks or has turned off. It runs in Safari 16.4, Chrome 109 or Firefox 115, or later. ${KEPT}`;
}

export function compiled() {
  return (compiling ??= compile().catch((cause) => {
    compiling = undefined;
    throw new TypeError('the engine cannot be downloaded', { cause });
  }));
}

async function compile() {
  const { body } = await fetch(new URL('kingmoot.wasm.gzip', import.meta.url));
  const headers = { 'content-type': 'application/wasm' };
  const unpacked = new Response(body?.pipeThrough(new DecompressionStream('gzip')), { headers });
  return WebAssembly.compileStreaming(unpacked);
}
