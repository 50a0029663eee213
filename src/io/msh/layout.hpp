#pragma once

#include <algorithm>
#include <span>

#include "io/destination.hpp"
#include "io/msh/format.hpp"

namespace weft::io {

struct TagRange {
  std::uint64_t lowest = 0, highest = 0;

  void add(std::uint64_t tag) {
    lowest = highest == 0 ? tag : std::min(lowest, tag);
    highest = std::max(highest, tag);
  }
};

/// The tags that the file gives to vertices or cells.
struct MshTags {
  std::span<const std::uint64_t> listed;  ///< Empty if they count from 1.
  TagRange range;

  std::uint64_t operator[](std::size_t item) const { return listed.empty() ? item + 1 : listed[item]; }
};

/// Consecutive vertices or cells of one entity.
struct MshBlock {
  std::size_t first, count;
  int dimension, entity;
  const MshType* type = nullptr;  ///< Of cells.
  int physical = 0;               ///< The one that version 2 gives to each cell.
  bool is_parametric = false;     ///< Of vertices.

  std::size_t end() const { return first + count; }
};

struct MshName {
  int dimension, tag;
  std::string name;
};

/// A mesh in Gmsh's terms, where groups belong to entities and not to cells.
struct MshLayout {
  bool is_version_2, is_version_4_2;
  std::vector<MshName> names{};
  GmshModel model{};
  std::vector<MshBlock> node_blocks{}, cell_blocks{}, polytope_blocks{};
  MshTags node_tags{}, cell_tags{};
  std::vector<const PeriodicLink*> periodic_links{};
  Attribute dense_node_tags{}, dense_cell_tags{};  ///< Storage, if the mesh's own cannot be listed.
};

MshLayout lay_out_msh(const MeshData& mesh, Destination& to);

/// A name in quotes, which it cannot break out of.
std::string msh_quoted(const std::string& name, Destination& to);

}  // namespace weft::io
