#include "io/input_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <iconv.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>
#include <utility>

#include "io/descriptor.hpp"

namespace weft::io {
namespace {

constexpr std::size_t smallest_mapped = std::size_t{1} << 20;
constexpr std::size_t release_step = std::size_t{16} << 20;

}  // namespace

InputFile::InputFile(std::filesystem::path path, Progress progress)
    : path_(std::move(path)), progress_(std::move(progress)) {
  const Descriptor file(path_ == "-" ? dup(STDIN_FILENO) : open(path_.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (!file.is_open() || fstat(file.get(), &status) != 0) fail_system(path_, "open");
  const auto size = static_cast<std::size_t>(status.st_size);
  if (size < smallest_mapped || !map(file.get(), size)) {
    copy_.resize(size + padding);
    read_to_end(file.get());
  }
}

void InputFile::start_as_text() {
  if (bytes_.starts_with("\xFF\xFE") || bytes_.starts_with("\xFE\xFF")) convert_from_utf16();
  if (bytes_.starts_with("\xEF\xBB\xBF")) bytes_.remove_prefix(3);
  if (bytes_.find_first_not_of(" \t\r\n") == std::string_view::npos) fail("the file is empty");
}

bool InputFile::map(int descriptor, std::size_t size) {
  // The file goes over the front of a longer run of zeros.
  void* zeros = mmap(nullptr, size + padding, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (zeros == MAP_FAILED) return false;
  const std::shared_ptr<char> mapping(static_cast<char*>(zeros),
                                      [size](char* start) { munmap(start, size + padding); });
  if (mmap(zeros, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, descriptor, 0) == MAP_FAILED) return false;
  mapping_ = mapping;
  bytes_ = {mapping_.get(), size};
  return true;
}

void InputFile::read_to_end(int descriptor) {
  std::size_t size = 0;
  while (true) {
    if (size == copy_.size()) copy_.resize(2 * size);
    const ssize_t got = read(descriptor, copy_.data() + size, copy_.size() - size);
    if (got == 0) break;
    if (got < 0 && errno != EINTR) fail_system(path_, "read");
    size += std::max<ssize_t>(got, 0);
  }
  adopt_copy(size);
}

void InputFile::convert_from_utf16() {
  HostVector<char> utf8(bytes_.size() / 2 * 3);
  char *from = const_cast<char*>(bytes_.data()), *to = utf8.data();
  std::size_t unread = bytes_.size(), room = utf8.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) fail_system(path_, "convert from UTF-16");
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  if (unread > 0) fail_at_byte(from, "the file starts as UTF-16 text, but this is not");
  mapping_.reset();
  copy_ = std::move(utf8);
  adopt_copy(copy_.size() - room);
}

void InputFile::adopt_copy(std::size_t size) {
  copy_.resize(size);
  copy_.resize(size + padding, '\0');
  bytes_ = {copy_.data(), size};
}

void InputFile::passed(const char* position) {
  const auto done = static_cast<std::size_t>(position - bytes_.data());
  for (; mapping_ && released_ + release_step <= done; released_ += release_step)
    madvise(mapping_.get() + released_, release_step, MADV_DONTNEED);
  if (progress_) progress_(static_cast<double>(done) / static_cast<double>(bytes_.size()));
}

void InputFile::fail(const std::string& cause) const { throw FileError(path_.string() + ": " + cause); }

void InputFile::fail_on_line(const char* where, const std::string& cause) const {
  std::size_t line = 1;
  for (const char* c = bytes_.data(); c < where; ++c) line += *c == '\n' || (*c == '\r' && c[1] != '\n');
  throw FileError(fmt::format("{}:{}: {}", path_.string(), line, cause));
}

void InputFile::fail_at_byte(const char* where, const std::string& cause) const {
  fail(fmt::format("byte {}: {}", where - bytes_.data(), cause));
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 48;
  const std::string escaped = fmt::format("{:?}", text.substr(0, longest));
  return "'" + escaped.substr(1, escaped.size() - 2) + (text.size() > longest ? "...'" : "'");
}

}  // namespace weft::io
