#pragma once

// The XML attributes that declare arrays, each after a space. A .pvtu file repeats those of its pieces.

#include "io/vtk/arrays.hpp"

namespace weft::io {

std::string_view vtu_type_name(ScalarType type);
bool is_bit_array(const Attribute& attribute);

/// `rows` is for an array whose length the piece does not give.
std::string array_attributes(const VtkArray& array, std::optional<std::size_t> rows = std::nullopt);
std::string points_attributes(ScalarType type);
/// For the element around the arrays: which of them are the normals, and so on.
std::string usage_attributes(const std::vector<VtkArray>& arrays);

}  // namespace weft::io
