#pragma once

#include <cstddef>
#include <stdexcept>

namespace weft {

/// The base of everything that Weft throws, apart from std::bad_alloc for host memory.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// An index is out of range, sizes do not match, or a limit is passed.
struct ArgumentError : Error {
  using Error::Error;
};

/// A CUDA call failed: no driver, no device, out of memory, or a fault in a kernel.
struct CudaError : Error {
  using Error::Error;
};

/// A file cannot be read or written, or its contents are wrong.
struct FileError : Error {
  using Error::Error;
};

namespace detail {

/// Throws ArgumentError, "<what>: expected <expected>, got <actual>", unless the two are equal.
void require_size(const char* what, std::size_t actual, std::size_t expected);

/// Throws ArgumentError if there are more than `limit` of `what`.
void require_at_most(const char* what, std::size_t count, std::size_t limit);

}  // namespace detail
}  // namespace weft
