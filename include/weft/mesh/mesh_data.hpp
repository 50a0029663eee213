#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include <weft/core/view.hpp>
#include <weft/exec/cpu.hpp>
#include <weft/mesh/attribute.hpp>
#include <weft/mesh/cells.hpp>

namespace weft {

enum class GroupKind { object, group, material, smoothing };

inline constexpr std::array group_kinds{GroupKind::object, GroupKind::group, GroupKind::material,
                                        GroupKind::smoothing};

std::string_view name_of(GroupKind kind);

/// Consecutive cells of a group.
struct CellRun {
  std::size_t first = 0;
  std::size_t count = 0;
  /// Orders the runs and notes that start between the same two cells.
  std::size_t sequence = 0;

  std::size_t end() const { return first + count; }
};

/// A named set of cells.
struct Group {
  GroupKind kind = GroupKind::group;
  std::string name;
  std::vector<CellRun> runs;

  std::size_t cell_count() const;
};

/// A line of a file that Weft keeps without acting on it.
struct Note {
  enum class Kind { comment, object_info, obj_statement };

  Kind kind = Kind::comment;
  std::string text;
  std::size_t vertices_before = 0;
  std::size_t cells_before = 0;
  std::size_t sequence = 0;
};

/// Another file that the mesh needs. A relative name starts from the folder of `Origin::path`.
struct Link {
  enum class Kind { materials, texture };

  Kind kind = Kind::materials;
  std::string name;
};

/// Records that are neither vertices nor cells, such as a PLY element `camera`.
struct Table {
  std::string name;
  std::size_t size = 0;
  std::vector<Attribute> columns;
};

enum class Format { obj, ply };
enum class Encoding { ascii, binary, binary_big_endian };

/// How a mesh was stored. Writing it in the same format stores it the same way.
struct Origin {
  std::filesystem::path path;
  std::optional<Format> format;
  Encoding encoding = Encoding::ascii;
  ScalarType coordinate_type = ScalarType::float64;
  std::string corner_list_name = "vertex_indices";
};

/// All that a mesh file holds, in host memory and in the file's order.
struct MeshData {
  HostVector<double> coordinates;  ///< x, y and z of each vertex.
  Cells cells;
  std::vector<Attribute> vertex_attributes;
  std::vector<Attribute> cell_attributes;
  std::vector<Attribute> corner_attributes;
  std::vector<Group> groups;
  std::vector<Table> tables;
  std::vector<Link> links;
  std::vector<Note> notes;
  Origin origin;

  std::size_t vertex_count() const { return coordinates.size() / 3; }
  View<double, 3> points() { return {coordinates.data(), vertex_count()}; }
  View<const double, 3> points() const { return {coordinates.data(), vertex_count()}; }
};

/// Throws ArgumentError if sizes do not match, an index is out of range or a position is not finite.
/// Whatever `read_mesh` returns is valid.
void validate(const Cpu& cpu, const MeshData& mesh);

}  // namespace weft
