// Calls the search kernel for Python. solver/kernel/include/crew/crew.h has the calls.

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

  /**
   * Nothing, once the kernel is broken.
   * @template T
   * @param {() => T} work
   */
  function guarded(work) {
    try {
      return kernel.broken ? undefined : work();
    } catch (error) {
      console.error(error);
      kernel.broken = true;
      return undefined;
    }
  }

  const kernel = {
    /** After a trap, the kernel's memory may be half written and cannot be believed. */
    broken: false,
    /** @type {() => unknown} */
    open: () => guarded(exported.open),
    /** @type {(address: number) => unknown} */
    close: (address) => guarded(() => exported.close(address)),
    /**
     * The reply's bytes, or the text of an error.
     * @type {(address: number, sent: Uint8Array, count: number, seconds: number) => unknown}
     */
    call: (address, sent, count, seconds) =>
      guarded(() => {
        // Growth replaces the buffer, so each address comes first.
        const input = exported.input(sent.length);
        new Uint8Array(memory.buffer, input).set(sent);
        const error = exported.call(address, count, seconds);
        if (error) {
          const rest = new Uint8Array(memory.buffer, error);
          return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
        }
        const reply = exported.reply(address);
        const [words] = new Uint32Array(memory.buffer, reply, 1);
        return new Uint8Array(memory.buffer, reply + 8, 8 * words);
      }),
  };
  return kernel;
}
