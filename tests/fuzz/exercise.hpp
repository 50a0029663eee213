#pragma once

#include <string_view>
#include <weft/io/mesh_file.hpp>

/// Takes any bytes through what the tools do with a file. They may be refused with FileError, in which case
/// this returns false. Any other exception is a fault, and so is a written file that does not read back.
bool exercise(weft::Format format, std::string_view bytes);
