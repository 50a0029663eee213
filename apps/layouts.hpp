#pragma once

#include <cstddef>
#include <string>
#include <vector>
#include <weft/mesh/add_normals.hpp>

namespace weft::tool {

inline const std::vector<std::string> layout_names{"aos", "padded", "soa", "aosoa"};

/// `layout` is a position in `layout_names`.
template <class Exec>
NormalCounts add_normals_in_layout(const Exec& exec, const Cpu& host, std::size_t layout, MeshData& mesh,
                                   const NormalOptions& options) {
  if (layout == 0) return add_normals<AoS>(exec, host, mesh, options);
  if (layout == 1) return add_normals<PaddedAoS<>>(exec, host, mesh, options);
  if (layout == 2) return add_normals<SoA>(exec, host, mesh, options);
  return add_normals<AoSoA<32>>(exec, host, mesh, options);
}

/// See gpu.hpp.
[[gnu::weak]] NormalCounts add_normals_on_gpu(const Cpu& host, std::size_t layout, MeshData& mesh,
                                              const NormalOptions& options);

}  // namespace weft::tool
