#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>
#include <weft/core/view.hpp>
#include <weft/exec/cpu.hpp>
#include <weft/mesh/attribute.hpp>
#include <weft/mesh/cells.hpp>
#include <weft/mesh/origin.hpp>

namespace weft {

/// `physical` is a physical group of Gmsh's, or the cells with one MEDIT reference.
enum class GroupKind { object, group, material, smoothing, physical };

inline constexpr std::array group_kinds{GroupKind::object, GroupKind::group, GroupKind::material,
                                        GroupKind::smoothing, GroupKind::physical};

std::string_view name_of(GroupKind kind);

/// Consecutive cells of a group.
struct CellRun {
  std::size_t first = 0;
  std::size_t count = 0;
  /// Orders the runs and notes that start between the same two cells.
  std::size_t sequence = 0;

  std::size_t end() const { return first + count; }
  bool operator==(const CellRun&) const = default;
};

/// A named set of cells.
struct Group {
  GroupKind kind = GroupKind::group;
  std::string name;
  std::vector<CellRun> runs;
  /// Of a physical group, which need not have a name. A tag of 0 lets the writer choose both.
  int dimension = 0;
  int tag = 0;

  std::size_t cell_count() const;
  /// The name, or for a physical group that has none something like "surface_7".
  std::string label() const;
  /// Adds cells that come after those it has.
  void add(std::size_t first, std::size_t count = 1);
  bool operator==(const Group&) const = default;
};

/// Part of a file that Weft keeps without acting on it.
struct Note {
  /// A section is its keyword, and then all that follows it.
  enum class Kind { comment, object_info, obj_statement, msh_section, medit_section };

  Kind kind = Kind::comment;
  std::string text;
  std::size_t vertices_before = 0;
  std::size_t cells_before = 0;
  std::size_t sequence = 0;

  bool operator==(const Note&) const = default;
};

/// Another file that the mesh needs. A relative name starts from the folder of `Origin::path`.
struct Link {
  enum class Kind { materials, texture };

  Kind kind = Kind::materials;
  std::string name;

  bool operator==(const Link&) const = default;
};

/// Records that are neither vertices nor cells, such as a PLY element `camera`.
struct Table {
  std::string name;
  std::size_t size = 0;
  std::vector<Attribute> columns;

  bool operator==(const Table&) const = default;
};

/// A point, curve, surface or volume of the model that Gmsh meshed.
struct Entity {
  int dimension = 0;
  int tag = 0;
  std::array<double, 6> box{};   ///< Lower corner, then upper. A point uses only the first.
  std::vector<int> physicals{};  ///< For an entity that has cells, their groups decide.
  std::vector<int> boundary{};   ///< Tags of entities one dimension lower, with a sign for the direction.
  /// The rest is for the part of an entity that lies in some partitions.
  bool is_partitioned = false;
  int parent_dimension = 0;
  int parent_tag = 0;
  std::vector<int> partitions{};

  bool operator==(const Entity&) const = default;
};

/// The model behind an MSH 4 file. Attributes with `Role::entity` tie the mesh to it.
struct GmshModel {
  std::vector<Entity> entities;
  std::size_t partition_count = 0;
  std::vector<std::array<int, 2>> ghost_entities;  ///< Tag and partition.

  bool operator==(const GmshModel&) const = default;
};

/// Vertices that are images of other vertices.
struct PeriodicLink {
  int dimension = 0;
  int entity = 0;  ///< This and `master_entity` are 0 if the file names none.
  int master_entity = 0;
  std::vector<double> affine{};  ///< The 4 × 4 map from master to image, by rows, or nothing.
  HostVector<Index> pairs{};     ///< A vertex, then its master.

  bool operator==(const PeriodicLink&) const = default;
};

/// All that a mesh file holds, in host memory and in the file's order. Functions trust it, apart from
/// `write_mesh`: after filling or changing one by hand, call `validate`.
struct MeshData {
  HostVector<double> coordinates;  ///< x, y and z of each vertex.
  Cells cells;
  std::vector<Attribute> vertex_attributes;
  std::vector<Attribute> cell_attributes;
  std::vector<Attribute> corner_attributes;
  std::vector<Group> groups;
  std::vector<PeriodicLink> periodic_links;
  GmshModel model;
  std::vector<Table> tables;
  std::vector<Link> links;
  std::vector<Note> notes;
  Origin origin;

  std::size_t vertex_count() const { return coordinates.size() / 3; }
  /// A view of `coordinates`, until that is resized.
  View<double, 3> points() { return {coordinates.data(), vertex_count()}; }
  View<const double, 3> points() const { return {coordinates.data(), vertex_count()}; }
  bool operator==(const MeshData&) const = default;
};

/// Throws ArgumentError if sizes do not match, an index is out of range or a position is not finite.
/// Whatever `read_mesh` returns is valid.
void validate(const Cpu& cpu, const MeshData& mesh);

}  // namespace weft
