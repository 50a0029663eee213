#pragma once

// Ways to fit an attribute into a format that is stricter than MeshData.

#include <optional>
#include <span>
#include <weft/mesh/mesh_data.hpp>

namespace weft::io {

HostVector<Index> numbers_below(std::size_t count);

std::size_t unused_rows(const Attribute& attribute, std::size_t items);

/// Components `first` to `first + width` of every row. Missing ones get the neutral value for the role.
Attribute with_width(const Attribute& attribute, std::size_t width, std::size_t first = 0);

/// The corner attribute as one on the vertices, if all corners at each vertex have the same value.
std::optional<Attribute> on_vertices(const Attribute& corners, const MeshData& mesh);

/// Real numbers that were read from text, as bytes (colours only) or floats if that keeps all their digits.
std::optional<Attribute> narrowed(const Attribute& attribute);

/// The numbers in another type, if that holds every one exactly.
std::optional<Values> exactly_as(const Cpu& cpu, const HostVector<double>& numbers, ScalarType type);

}  // namespace weft::io
