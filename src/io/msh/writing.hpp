#pragma once

// The writers of single sections, and what they share. Each writes nothing if the mesh or the version has
// nothing for it.

#include <fmt/core.h>

#include "io/msh/layout.hpp"
#include "io/number_writer.hpp"

namespace weft::io {

using MshSize = std::uint64_t;

inline void open_section(Destination& to, std::string_view name) {
  to.writer.text(fmt::format("${}\n", name));
}

inline void close_section(Destination& to, std::string_view name) {
  to.writer.text(fmt::format("{}$End{}\n", to.encoding == Encoding::ascii ? "" : "\n", name));
}

/// A section that is encoded in one piece by `body(out)`.
template <class Body>
void write_section(Destination& to, std::string_view name, const Body& body) {
  open_section(to, name);
  write_few(to, body);
  close_section(to, name);
}

template <class Sink, class List>
void put_list(Sink& out, const List& list) {
  out.put(MshSize{list.size()});
  for (const auto number : list) out.put(number);
}

/// The line that starts a section of blocks: their count, that of their items, and the range of the tags.
void write_totals(Destination& to, std::size_t blocks, std::size_t items, TagRange tags);
/// The same for these blocks of cells, which need not be all that there are.
void write_cell_totals(Destination& to, const std::vector<MshBlock>& blocks, const MshLayout& layout);

/// The attribute that divides polytopes into simplices, or null.
const Attribute* find_simplices(const MeshData& mesh);

/// The partitions of entities and ghost cells, as the tags that version 2 gives to each cell. Nothing if the
/// model has no partitions.
std::optional<Attribute> partition_labels(const MeshData& mesh);

void write_msh_polytopes(const MeshData& mesh, const MshLayout& layout, Destination& to);
void write_msh_ghosts(const MeshData& mesh, const MshLayout& layout, Destination& to);
/// Writes the attributes that are fields, and reports those that have no place.
void write_msh_fields(const MeshData& mesh, const MshLayout& layout, Destination& to);

// These return false if the table is not theirs.
bool write_msh_edges_or_faces(const MeshData& mesh, const Table& table, const MshLayout& layout,
                              Destination& to);
bool write_msh_overlaps(const MeshData& mesh, const Table& table, const MshLayout& layout, Destination& to);

}  // namespace weft::io
