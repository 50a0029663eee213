#pragma once

#include <functional>
#include <map>

#include "io/msh/embedded.hpp"
#include "io/msh/format.hpp"
#include "io/msh/tags.hpp"
#include "io/number_reader.hpp"
#include "io/polyhedron_faces.hpp"

namespace weft::io {

inline constexpr const char* unknown_node = "is the tag of no node";
inline constexpr const char* unknown_element = "is the tag of no element";

template <class Cursor>
std::uint64_t take_size(Cursor& in, std::size_t bytes) {
  return std::is_same_v<Cursor, Scanner> || bytes == 8 ? take<std::uint64_t>(in) : take<std::uint32_t>(in);
}

/// The vertex or cell that the next tag names.
template <class Cursor>
Index take_item(Cursor& in, const TagIndex& index, std::size_t bytes, const char* complaint) {
  const std::uint64_t tag = take_size(in, bytes);
  const Index item = index.find(tag);
  if (item == no_row) reject(in, tag, complaint);
  return item;
}

/// An MSH file, and what is known of it so far. Each section's reader starts after the line with its name.
struct MshReading {
  struct EntityRun {
    int dimension;
    int entity;
    CellRun cells;
  };

  NumberReader in;
  MeshData mesh{};
  bool is_version_2 = false, is_version_4_2 = false;
  std::size_t size_bytes = 8;
  Tags node_tags{}, cell_tags{};
  HostVector<std::int32_t> node_entities{}, cell_entities{};
  HostVector<double> parameters{};
  Extents parameter_rows{};
  std::vector<EntityRun> entity_runs{};
  std::map<std::pair<int, int>, Group> physical_groups{};
  TagIndex node_index{}, cell_index{};
  PolyhedronFaces faces{};
  HostVector<Index> simplices{};
  Extents simplex_rows{};
  std::vector<Embedding> embedded{};
  Tags foreign_pairs{};  ///< Periodic nodes and their masters, of which one or both are in another file.
  /// For each name of an interpolation scheme, the name under which its latest definition is kept.
  std::map<std::string, std::string> scheme_names{};

  /// A field takes memory for each item, also for those without a value. Fails if that is out of all
  /// proportion.
  void check_field_memory() const;

  /// These fail if a tag is repeated.
  const TagIndex& nodes();
  const TagIndex& cells();

  Group& physical_group(int dimension, int tag);
  const MshType& cell_type(std::int64_t number) const;
  /// Each makes room for more, and returns how many there were.
  std::size_t add_nodes(std::uint64_t count);
  std::size_t add_cells(std::uint64_t count);

  // One number. In version 4, a size is stored in `size_bytes`.
  std::uint64_t size();
  int dimension();
  Index node();
  Index cell();
  /// A size, and that many pairs of a periodic node and its master.
  HostVector<Index> periodic_pairs();
  /// A size, and that many numbers.
  template <class T>
  std::vector<T> list() {
    std::vector<T> numbers;
    for (std::uint64_t left = size(); left > 0; --left) numbers.push_back(in.one<T>());
    return numbers;
  }
  /// A count that is text in every encoding, of things that are not.
  std::uint64_t count_line();
};

void read_msh2_nodes(MshReading& file, bool parametric);
void read_msh2_elements(MshReading& file);
void read_msh2_periodic(MshReading& file);

void read_msh4_entities(MshReading& file, bool partitioned);
void read_msh4_nodes(MshReading& file);
void read_msh4_elements(MshReading& file);
void read_msh4_periodic(MshReading& file);
void read_msh4_ghosts(MshReading& file);
void read_msh4_polytopes(MshReading& file);
void read_msh4_edges(MshReading& file);
void read_msh4_faces(MshReading& file);
/// False, with nothing read, unless this is one of the sections on overlaps between partitions.
bool read_msh4_overlaps(MshReading& file, std::string_view section);

/// Calls `read(dimension, entity, kind, first, count)` for each block of nodes, elements or polytopes.
void read_msh4_blocks(MshReading& file, std::size_t (MshReading::*add)(std::uint64_t), const char* items,
                      const std::function<void(int, int, int, std::size_t, std::size_t)>& read);

/// `section` is a position in `msh_field_sections`.
void read_msh_field(MshReading& file, std::size_t section);

/// The next line that is not blank, less any quotes round it.
std::string read_msh_string(Scanner& in);

}  // namespace weft::io
