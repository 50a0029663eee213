#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <weft/io/mesh_file.hpp>

#include "io/output_file.hpp"

namespace weft::io {

/// Output in the making. Ask for `room`, fill some of it, and say where that ended.
class Bytes {
 public:
  char* room(std::size_t count) {
    if (size_ + count > storage_.size()) storage_.resize(2 * (size_ + count));
    return storage_.data() + size_;
  }
  void filled_to(const char* end) { size_ = end - storage_.data(); }
  [[gnu::noinline]] char* continue_from(const char* end, std::size_t count) {
    filled_to(end);
    return room(count);
  }
  void add(std::string_view text) { filled_to(std::copy(text.begin(), text.end(), room(text.size()))); }

  std::string_view view() const { return {storage_.data(), size_}; }
  void clear() { size_ = 0; }

 private:
  HostVector<char> storage_;
  std::size_t size_ = 0;
};

/// What every format writes through: records are encoded on all threads, and reach the file in order.
class Writer {
 public:
  using Encode = std::function<void(Bytes& out, std::size_t begin, std::size_t end)>;

  Writer(const Cpu& cpu, OutputFile& file, Progress progress)
      : cpu_(cpu), file_(&file), progress_(std::move(progress)) {}

  const Cpu& cpu() const { return cpu_; }

  /// Adds to the count of records that progress is measured against.
  void expect(std::size_t records) { expected_ += records; }

  void text(std::string_view text) { file_->write(text); }
  void records(std::size_t count, const Encode& encode);

 private:
  Cpu cpu_;
  OutputFile* file_;
  Progress progress_;
  std::size_t expected_ = 0;
  std::size_t written_ = 0;
};

/// A user's text with its control characters turned into spaces, so that it cannot start another line.
std::string one_line(std::string_view text);

}  // namespace weft::io
