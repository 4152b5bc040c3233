// The WebAssembly module: crew/crew.h with a time limit. A failed allocation traps, and the module
// is then not to be used again.
#include <vector>

#include "crew/crew.h"

#define EXPORT(name) extern "C" __attribute__((export_name(#name))) auto wasm_##name

extern "C" __attribute__((import_module("host"), import_name("seconds"))) double host_seconds();

static std::vector<int64_t> input;

EXPORT(open)() { return crew_open(); }
EXPORT(close)(crew_kernel* kernel) { crew_close(kernel); }
EXPORT(reply)(crew_kernel* kernel) { return crew_reply(kernel); }

// Where the host writes a call's words, and after them its name.
EXPORT(input)(size_t bytes) {
  input.assign(bytes / 8 + 1, 0);
  return input.data();
}

EXPORT(call)(crew_kernel* kernel, size_t count, double seconds) {
  double end = host_seconds() + seconds;
  const auto late = [](void* at) -> int { return host_seconds() >= *static_cast<double*>(at); };
  const auto* name = reinterpret_cast<const char*>(input.data() + count);
  return crew_call(kernel, name, input.data(), count, late, &end);
}
