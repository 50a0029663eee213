#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>
#include <weft/core/config.hpp>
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

/// What an attribute means, for the formats that have a place of their own for it.
enum class Role {
  other,
  normal,
  uv,
  color,   ///< Red, green, blue and perhaps alpha, from 0 to `full_scale`.
  weight,  ///< The w of a rational control point.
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

  Attribute() = default;
  /// Rows of `width` numbers each.
  Attribute(std::string title, Values numbers, std::size_t width = 1, Role meaning = Role::other);

  ScalarType type() const { return static_cast<ScalarType>(values.index()); }
  std::size_t value_count() const;
  Index row(std::size_t item) const { return row_of.empty() ? static_cast<Index>(item) : row_of[item]; }
  std::size_t length(std::size_t item) const { return row(item) == no_row ? 0 : rows.length(row(item)); }
  /// One number of an item, or `absent` if the item has none there.
  double get(std::size_t item, std::size_t component, double absent = 0) const;

  /// The same attribute, with no rows.
  Attribute empty_copy() const;
  /// Item i of the result is item `items[i]`, in a row of its own, which is empty where that has none.
  Attribute gather(std::span<const Index> items) const;

  bool operator==(const Attribute&) const = default;
};

/// The value of a colour channel at full strength: 1 if real, 65535 if uint16, and else 255.
double full_scale(const Attribute& color);

/// The first attribute with this role or name, or null.
const Attribute* find(const std::vector<Attribute>& attributes, Role role);
const Attribute* find(const std::vector<Attribute>& attributes, std::string_view name);

}  // namespace weft
