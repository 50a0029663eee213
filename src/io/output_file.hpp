#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "io/descriptor.hpp"

namespace weft::io {

/// A file that takes its name in `commit`. Until then, whatever has that name is untouched.
/// Devices and pipes cannot be replaced, and are written directly.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  /// Waits until the bytes are on the disk.
  void flush();
  void commit();

 private:
  const char* choose_hidden_name();
  void forget_hidden_name();
  void reserve_up_to(std::size_t size);
  /// Hands the system `pending_`, and then `bytes`.
  void send(std::string_view bytes = {});

  std::filesystem::path path_;
  std::filesystem::path target_;  ///< `path_` with links followed. Empty when writing directly.
  std::string hidden_;
  Descriptor file_;
  std::string pending_;
  std::size_t sent_ = 0, reserved_ = 0;
  bool reserves_ = false;
};

}  // namespace weft::io
