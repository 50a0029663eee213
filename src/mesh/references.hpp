#pragma once

// Attributes, tables and notes that hold the numbers of vertices or cells.

#include <span>
#include <string>
#include <vector>
#include <weft/mesh/mesh_data.hpp>

namespace weft::detail {

struct NewNumbers {
  std::span<const Index> of_vertex;
  std::span<const Index> of_cell;
};

inline bool holds_references(const Attribute& attribute) {
  return attribute.role == Role::vertex_number || attribute.role == Role::cell_number;
}

// Each returns a sentence for what it could not do, or had to leave out.

/// A note that may hold such numbers, but is not understood, becomes a comment.
std::vector<std::string> renumber_references(MeshData& mesh, const NewNumbers& numbers);

/// For a mesh whose vertices or cells are no longer those that the numbers meant.
std::vector<std::string> drop_references(MeshData& mesh);

}  // namespace weft::detail
