#include "io/msh/embedded.hpp"

#include <algorithm>
#include <utility>

namespace weft::io {
namespace {

constexpr const char* table_name = "gmsh:embedded";

}  // namespace

Table embedding_table(std::span<const Embedding> rows) {
  HostVector<std::int32_t> numbers;
  for (const Embedding& row : rows) numbers.insert(numbers.end(), row.begin(), row.end());
  return {table_name, rows.size(), {Attribute(table_name, std::move(numbers), Embedding().size())}};
}

Embeddings::Embeddings(const MeshData& mesh) {
  const auto table = std::ranges::find(mesh.tables, table_name, &Table::name);
  if (table == mesh.tables.end() || mesh.model.entities.empty()) return;
  const Attribute* column = find(table->columns, table_name);
  if (column == nullptr || column->type() != ScalarType::int32) return;
  table_ = &*table;
  for (std::size_t row = 0; row < table->size; ++row)
    if (const auto numbers = column->numbers<std::int32_t>(row); numbers.size() == Embedding().size())
      by_host_[{numbers[0], numbers[1]}].push_back({numbers[0], numbers[1], numbers[2], numbers[3]});
}

std::span<const Embedding> Embeddings::in(const Entity& host) const {
  const auto found = by_host_.find({host.dimension, host.tag});
  return found == by_host_.end() ? std::span<const Embedding>() : found->second;
}

}  // namespace weft::io
