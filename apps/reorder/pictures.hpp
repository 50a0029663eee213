#pragma once

// Square PNG pictures of a numbering. An empty permutation stands for the numbering as it is.

#include <array>
#include <cmath>
#include <string>
#include <vector>
#include <weft/mesh/renumber.hpp>

namespace weft::tool {

/// From the first vertex to the last, as 0xRRGGBB.
inline constexpr std::array<unsigned, 5> number_colours{0x3b2a8c, 0x2a7fc4, 0x2fbf9a, 0xe8d63c, 0xe8562a};

/// The graph's matrix, darker where it is denser.
std::string sparsity_picture(const Graph& graph, const Permutation<Host>& order);

/// A view of the mesh, drawn once and then coloured for any numbering.
class Portrait {
 public:
  Portrait(const Cpu& cpu, const MeshData& mesh);
  std::string coloured(const Permutation<Host>& order) const;

 private:
  struct Pixel {
    Index vertex = max_count;
    double height = -HUGE_VAL;
    double light = 1;
  };

  void draw(const std::vector<Vec3<double>>& projected, const Vec3<Index>& triangle);

  std::size_t vertex_count_;
  std::vector<Pixel> pixels_;
};

}  // namespace weft::tool
