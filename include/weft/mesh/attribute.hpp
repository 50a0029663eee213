#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>
#include <weft/core/config.hpp>
#include <weft/exec/cpu.hpp>
#include <weft/mesh/extents.hpp>
#include <weft/mesh/host_vector.hpp>

namespace weft {

/// In the order of the alternatives of `Values`.
enum class ScalarType { int8, uint8, int16, uint16, int32, uint32, int64, uint64, float32, float64 };

std::string_view name_of(ScalarType type);

/// Numbers in the type that their file gave them.
using Values =
    std::variant<HostVector<std::int8_t>, HostVector<std::uint8_t>, HostVector<std::int16_t>,
                 HostVector<std::uint16_t>, HostVector<std::int32_t>, HostVector<std::uint32_t>,
                 HostVector<std::int64_t>, HostVector<std::uint64_t>, HostVector<float>, HostVector<double>>;

/// Calls `body` with a zero of the C++ type that `type` names.
template <std::size_t I = 0, class Body>
decltype(auto) visit_type(ScalarType type, const Body& body) {
  if constexpr (I + 1 < std::variant_size_v<Values>)
    if (static_cast<std::size_t>(type) != I) return visit_type<I + 1>(type, body);
  return body(typename std::variant_alternative_t<I, Values>::value_type{});
}

Values empty_values(ScalarType type);
/// In bytes.
constexpr std::size_t size_of(ScalarType type) {
  constexpr std::uint8_t sizes[]{1, 1, 2, 2, 4, 4, 8, 8, 4, 8};
  return sizes[static_cast<std::size_t>(type)];
}

/// What an attribute means, for the formats that have a place of their own for it.
enum class Role {
  other,
  normal,
  uv,
  color,   ///< Red, green, blue and perhaps alpha, from 0 to `full_scale`.
  weight,  ///< The w of a rational control point.
  text,    ///< Bytes. Each string of a row ends in NUL.

  // Renumbering changes these values. One that is negative or past the last item stands for none.
  vertex_number,
  cell_number,

  /// Of a polyhedron: the count of its faces, then for each a length and that many of the cell's corners,
  /// counted from the cell's first.
  faces,

  // From MSH files.
  tag,         ///< The file's number for a vertex or cell, as uint64. Absent if they run from 1 in order.
  entity,      ///< As int32: the tag of a cell's entity, or the dimension and tag of a vertex's.
  parametric,  ///< Where a vertex is on its curve or surface.
  partitions,  ///< As int32: a cell's third and later tags in version 2.
  ghosts,      ///< As int32: the partition that owns a cell, then those where it is a ghost.
};

/// What VTK and MSH files say about a field besides its name and values.
struct FieldDetails {
  std::string usage{};         ///< VTK: "Scalars", "Vectors" and so on, or empty for a plain array.
  std::string stored_as{};     ///< VTK: "bit", "vtkIdType" or "color", which no `ScalarType` tells apart.
  std::string lookup_table{};  ///< VTK: the name of a table of colours.
  std::vector<std::string> information{};  ///< VTK: its entries, in the syntax of the origin's format.
  std::vector<std::string> strings{};      ///< MSH: those after the name.
  std::vector<double> reals{};             ///< MSH: the time comes first.
  std::vector<std::int64_t> integers{};    ///< MSH: the time step, components, rows, and perhaps more.

  bool operator==(const FieldDetails&) const = default;
};

/// In `Attribute::row_of`, an item that has no value.
inline constexpr Index no_row = max_count;

/// A row of numbers for each vertex, cell or corner.
struct Attribute {
  std::string name;
  Role role = Role::other;
  Values values;
  Extents rows;
  /// The row of each item, where items share rows or lack one. If this is empty, item i has row i.
  HostVector<Index> row_of;
  /// What the file calls each number of a row, if anything.
  std::vector<std::string> component_names;
  /// Whether the file stores a length with each row.
  bool is_list = false;
  FieldDetails details;

  Attribute() = default;
  /// Rows of `width` numbers each. Throws ArgumentError if the numbers do not make whole rows.
  Attribute(std::string title, Values numbers, std::size_t width = 1, Role meaning = Role::other);

  ScalarType type() const { return static_cast<ScalarType>(values.index()); }
  std::size_t value_count() const;
  Index row(std::size_t item) const { return row_of.empty() ? static_cast<Index>(item) : row_of[item]; }
  std::size_t length(std::size_t item) const { return row(item) == no_row ? 0 : rows.length(row(item)); }
  /// One number of an item, or `absent` if the item has none there.
  double get(std::size_t item, std::size_t component, double absent = 0) const;

  /// The numbers of an item, in place. Throws std::bad_variant_access unless they are of type `T`.
  template <class T>
  std::span<const T> numbers(std::size_t item) const {
    if (row(item) == no_row) return {};
    return std::span(std::get<HostVector<T>>(values)).subspan(rows.start(row(item)), length(item));
  }

  /// The same attribute, with no rows.
  Attribute empty_copy() const;
  /// Item i of the result is item `items[i]`, in a row of its own, which is empty where that has none.
  Attribute gather(std::span<const Index> items, const Cpu& cpu = Cpu(1)) const;

  bool operator==(const Attribute&) const = default;
};

/// The value of a colour channel at full strength: 1 if real, 65535 if uint16, and else 255.
double full_scale(const Attribute& color);

/// The first attribute with this role or name, or null. It points into `attributes`.
const Attribute* find(const std::vector<Attribute>& attributes, Role role);
const Attribute* find(const std::vector<Attribute>& attributes, std::string_view name);

}  // namespace weft
