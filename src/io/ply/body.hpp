#pragma once

// Both encodings decode pieces of the body into columns of their own, which are then joined in order.

#include <string>
#include <utility>
#include <vector>

#include "io/in_order.hpp"
#include "io/ply/header.hpp"

namespace weft::io {

/// Each fills the columns of the header's elements.
void read_ply_ascii(const Cpu& cpu, InputFile& file, PlyHeader& header);
void read_ply_binary(const Cpu& cpu, InputFile& file, PlyHeader& header);

using PlyColumns = std::vector<Attribute>;

inline PlyColumns blank_columns(const PlyElement& element) {
  PlyColumns columns;
  for (const Attribute& column : element.columns) columns.push_back(column.empty_copy());
  return columns;
}

/// Gives scalar columns `count` rows of zeros, and empties the lists.
inline void reset_columns(PlyColumns& columns, const PlyElement& element, std::size_t count) {
  for (const PlyProperty& property : element.properties) {
    if (property.component > 0) continue;
    Attribute& column = columns[property.column];
    const std::size_t rows = property.is_list ? 0 : count;
    std::visit([&](auto& values) { values.assign(rows * property.width, 0); }, column.values);
    column.rows.clear();
    column.rows.add(rows, property.width);
  }
}

inline void append_columns(PlyColumns& whole, const PlyColumns& part, std::size_t pieces_left) {
  for (std::size_t c = 0; c < whole.size(); ++c) {
    std::visit([&]<class V>(V& values) { append(values, std::get<V>(part[c].values), pieces_left); },
               whole[c].values);
    whole[c].rows.append(part[c].rows, pieces_left);
  }
}

/// In a strip, -1 restarts. It becomes `strip_restart` as an Index.
template <class T>
bool names_vertex(T number, const PlyProperty& property, std::size_t vertex_count) {
  return static_cast<std::uint64_t>(number) < vertex_count ||
         (property.use == PlyProperty::Use::strip_vertex &&
          (std::cmp_equal(number, -1) || std::cmp_equal(number, strip_restart)));
}

inline std::string out_of_range(std::size_t vertex_count) {
  return "is out of range: the file has " + std::to_string(vertex_count) + " vertices, numbered from 0";
}

}  // namespace weft::io
