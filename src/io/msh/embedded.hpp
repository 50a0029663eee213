#pragma once

// The points, curves and surfaces that MSH 4.2 lists as embedded in an entity. MeshData has them in a table.

#include <array>
#include <map>
#include <span>
#include <vector>
#include <weft/mesh/mesh_data.hpp>

namespace weft::io {

/// The dimension and tag of an entity, and then those of one that is embedded in it.
using Embedding = std::array<int, 4>;

Table embedding_table(std::span<const Embedding> rows);

class Embeddings {
 public:
  explicit Embeddings(const MeshData& mesh);

  /// Null if the mesh has none, or no longer has the entities that it speaks of.
  const Table* table() const { return table_; }
  std::span<const Embedding> in(const Entity& host) const;

 private:
  const Table* table_ = nullptr;
  std::map<std::pair<int, int>, std::vector<Embedding>> by_host_;
};

}  // namespace weft::io
