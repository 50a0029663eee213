#pragma once

// Kinds of cell as types, for meshes and plans that hold one kind. Nodes are in the order of `CellType`.

namespace weft {

struct Triangle {
  static constexpr int corners = 3;
};
struct Quad {
  static constexpr int corners = 4;
};
/// `corners` is 0 because it varies.
struct Polygon {
  static constexpr int corners = 0;
};
struct Tetrahedron {
  static constexpr int corners = 4;
};
struct Hexahedron {
  static constexpr int corners = 8;
};
struct Tetrahedron10 {
  static constexpr int corners = 10;
};
/// Any other cell with `Count` nodes: `Nodes<2>` is a spring.
template <int Count>
struct Nodes {
  static constexpr int corners = Count;
};

}  // namespace weft
