#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <weft/io/mesh_file.hpp>

namespace weft::io {

/// The whole of a file or pipe in memory, followed by `padding` zero bytes, so that readers may look ahead.
class InputFile {
 public:
  static constexpr std::size_t padding = 16;

  InputFile(std::filesystem::path path, Progress progress);

  /// Leaves out a byte order mark, turns UTF-16 into UTF-8, and fails if there are only blanks.
  void start_as_text();

  std::string_view bytes() const { return bytes_; }
  const char* end() const { return bytes_.data() + bytes_.size(); }

  /// Says that the bytes before `position` have been dealt with. They stay readable, but may leave memory.
  void passed(const char* position);

  /// These throw FileError with the file's name, and the line or byte offset of `where`.
  [[noreturn]] void fail(const std::string& cause) const;
  [[noreturn]] void fail_on_line(const char* where, const std::string& cause) const;
  [[noreturn]] void fail_at_byte(const char* where, const std::string& cause) const;

 private:
  bool map(int descriptor, std::size_t size);
  void read_to_end(int descriptor);
  void convert_from_utf16();
  void adopt_copy(std::size_t size);

  std::filesystem::path path_;
  Progress progress_;
  std::shared_ptr<char> mapping_;
  HostVector<char> copy_;
  std::string_view bytes_;
  std::size_t released_ = 0;
};

/// Where part of a file is, for the messages above.
inline const char* start_of(std::string_view part) { return std::to_address(part.begin()); }

/// A file's text in quotes, fit for a message: short, and with escapes for what cannot be printed.
std::string quote(std::string_view text);

}  // namespace weft::io
