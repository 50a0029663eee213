#pragma once

// The files named *_cuda.cpp are linked only where the build has CUDA. So their functions are declared weak,
// and are called only once `why_no_gpu` has no objection.

#include <optional>
#include <string>

namespace weft::tool {

[[gnu::weak]] std::optional<std::string> why_cuda_is_unavailable();

/// Why no GPU can be used, or nothing if one can. Starts CUDA, which is slow.
inline std::optional<std::string> why_no_gpu() {
  if (why_cuda_is_unavailable == nullptr) return "this program was built without CUDA";
  return why_cuda_is_unavailable();
}

}  // namespace weft::tool
