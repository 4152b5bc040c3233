// Calls the search kernel for Python. solver/kernel/wasm.cpp describes the calls.

/** @param {BufferSource} bytes of the module */
export async function loadKernel(bytes) {
  // The C library links a few system calls, for its last words before it aborts.
  const system = new Proxy({}, { get: () => () => 8 /* a bad file descriptor */ });
  const { instance } = await WebAssembly.instantiate(bytes, {
    host: { seconds: () => performance.now() / 1000 },
    wasi_snapshot_preview1: system,
  });
  const memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  const exported = /** @type {Record<string, (...args: number[]) => number>} */ (instance.exports);
  exported._initialize();

  const decoder = new TextDecoder();
  /** @param {number} address */
  function textAt(address) {
    const rest = new Uint8Array(memory.buffer, address);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  const kernel = {
    /** After a trap, the kernel's memory may be half written and cannot be believed. */
    broken: false,
    /**
     * The result as JSON, or "!" and an error, or nothing if the kernel is broken.
     * @param {string} name
     * @param {Uint8Array} words
     * @param {number[]} direct
     */
    call(name, words, ...direct) {
      if (kernel.broken) return undefined;
      try {
        // Growth replaces the buffer, so the address comes first.
        const address = exported.input(words.length / 8);
        new Uint8Array(memory.buffer, address).set(words);
        const error = exported[name](...direct);
        return error ? `!${textAt(error)}` : textAt(exported.output());
      } catch (error) {
        console.error(error);
        kernel.broken = true;
        return undefined;
      }
    },
  };
  return kernel;
}
