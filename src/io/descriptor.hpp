#pragma once

#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <string>
#include <system_error>
#include <utility>
#include <weft/core/error.hpp>

namespace weft::io {

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(); }

  int get() const { return number_; }
  bool is_open() const { return number_ >= 0; }

  /// Closes the present file and takes another. False if closing failed.
  bool reset(int number = -1) {
    const int old = std::exchange(number_, number);
    return old < 0 || close(old) == 0;
  }

 private:
  int number_;
};

/// Throws FileError, "<path>: cannot <action>: <what errno says>".
[[noreturn]] inline void fail_system(const std::filesystem::path& path, const char* action) {
  const std::string reason = std::generic_category().message(errno);
  throw FileError(path.string() + ": cannot " + action + ": " + reason);
}

}  // namespace weft::io
