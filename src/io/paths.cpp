#include "io/paths.hpp"

namespace weft::io {

namespace fs = std::filesystem;

fs::path follow_links(fs::path path) {
  std::error_code error;
  if (fs::status(path, error).type() == fs::file_type::none) return {};  // as when the links go round
  for (fs::path next = fs::read_symlink(path, error); !error; next = fs::read_symlink(path, error))
    path = path.parent_path() / next;
  return fs::absolute(path, error);
}

fs::path folder_of(const fs::path& file) {
  std::error_code error;
  const fs::path folder = fs::absolute(file, error).parent_path(), real = fs::weakly_canonical(folder, error);
  return error ? folder : real;
}

fs::path place_of(const fs::path& file, const char* standard_stream) {
  if (file == "-") return place_of(standard_stream, standard_stream);
  std::error_code error;
  if (fs::is_other(file, error)) return {};
  const fs::path folder = folder_of(file);
  const bool is_descriptor = folder == "/dev" || folder.native().starts_with("/proc/");
  return is_descriptor ? fs::canonical(file, error) : fs::absolute(file, error);
}

}  // namespace weft::io
