#pragma once

#include <filesystem>

namespace weft::io {

// These return an empty path where they have no answer.

/// The absolute path at the end of any symbolic links. Unlike for `canonical`, no file need be there yet.
std::filesystem::path follow_links(std::filesystem::path path);

/// The real folder that has this name in it.
std::filesystem::path folder_of(const std::filesystem::path& file);

/// The absolute path of a file. For a descriptor, as in "/dev/fd/3", it is that of the file which was opened,
/// and "-" stands for `standard_stream`. A pipe or device has none.
std::filesystem::path place_of(const std::filesystem::path& file, const char* standard_stream);

}  // namespace weft::io
