#pragma once

#include <array>
#include <span>
#include <string_view>
#include <weft/mesh/origin.hpp>

namespace weft::io {

/// In the order of `Compression`.
inline constexpr std::array<std::string_view, 4> vtk_compressors{
    "", "vtkZLibDataCompressor", "vtkLZ4DataCompressor", "vtkLZMADataCompressor"};

/// No stream of this kind inflates to more than this many times its size.
std::size_t highest_ratio(Compression compression);

/// False unless `block` is sound, and fills `to` exactly. It never writes past it.
bool decompress(Compression compression, std::string_view block, std::span<char> to);
/// Replaces the contents of `to`.
void compress(Compression compression, std::string_view block, HostVector<char>& to);

}  // namespace weft::io
