#pragma once

// Ways to fit an attribute into a format that is stricter than MeshData.

#include <optional>
#include <span>
#include <weft/mesh/mesh_data.hpp>

#include "io/destination.hpp"

namespace weft::io {

inline ScalarType type_of(const Values& values) { return static_cast<ScalarType>(values.index()); }
const void* data_of(const Values& values);
std::size_t count_of(const Values& values);

HostVector<Index> numbers_below(std::size_t count);

/// The name of the labels that give each cell's first group, its second and so on: "material", "material_2".
inline std::string layer_name(std::string_view stem, std::size_t layer) {
  return std::string(stem) + (layer == 0 ? "" : '_' + std::to_string(layer + 1));
}

/// For formats whose fields have only names: the role that goes with the name that Weft gives it.
Role role_by_name(std::string_view name, std::size_t components);

/// The type to declare for positions: the file's own if that holds them, or holds them as well as it did.
ScalarType position_type(const MeshData& mesh, const Destination& to);

/// Whether the file stored no z, and need not now.
bool stays_in_two_dimensions(const MeshData& mesh, const Destination& to);

std::size_t unused_rows(const Attribute& attribute, std::size_t items);

/// Components `first` to `first + width` of every row. Missing ones get the neutral value for the role.
Attribute with_width(const Attribute& attribute, std::size_t width, std::size_t first = 0);

/// The corner attribute as one on the vertices, if all corners at each vertex have the same value.
std::optional<Attribute> on_vertices(const Attribute& corners, const MeshData& mesh);

/// Real numbers that were read from text, as bytes (colours only) or floats if that keeps all their digits.
std::optional<Attribute> narrowed(const Attribute& attribute);

/// The attribute in another type, if that holds every number exactly.
std::optional<Attribute> in_type(const Attribute& attribute, ScalarType type);

/// The numbers as doubles, which rounds 64-bit integers past 2^53.
HostVector<double> as_doubles(const Values& values);

/// The numbers in another type, if that holds every one exactly.
std::optional<Values> exactly_as(const Cpu& cpu, const HostVector<double>& numbers, ScalarType type);

}  // namespace weft::io
