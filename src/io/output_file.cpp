#include "io/output_file.hpp"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <sys/vfs.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <random>
#include <utility>
#include <weft/io/mesh_file.hpp>

#include "io/paths.hpp"

namespace weft {
namespace {

namespace fs = std::filesystem;

std::atomic<const char*> unfinished_file = nullptr;

std::string proc_path(const io::Descriptor& file) { return "/proc/self/fd/" + std::to_string(file.get()); }

}  // namespace

void discard_unfinished_file() noexcept {
  if (const char* name = unfinished_file.exchange(nullptr)) unlink(name);
}

namespace io {

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  if (path_ == "-" || path_ == "/dev/stdout") {
    file_.reset(dup(STDOUT_FILENO));
    return;
  }
  struct stat old{};
  const bool exists = stat(path_.c_str(), &old) == 0;
  if (exists ? access(path_.c_str(), W_OK) != 0 : errno != ENOENT) fail_system(path_, "write");
  const mode_t mode = exists ? old.st_mode & 0777 : 0666;
  if (exists && !S_ISREG(old.st_mode)) {
    file_.reset(open(path_.c_str(), O_WRONLY | O_CLOEXEC));
  } else {
    // A file with no name vanishes however the program ends. Naming it later takes /proc.
    target_ = follow_links(path_);
    if (target_.empty()) fail_system(path_, "write");
    file_.reset(open(target_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode));
    if (!file_.is_open() || access(proc_path(file_).c_str(), F_OK) != 0)
      file_.reset(open(choose_hidden_name(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode));
  }
  if (!file_.is_open()) {
    forget_hidden_name();
    fail_system(path_, "write");
  }
  if (exists && !target_.empty()) {
    // Only root may give a file away, but anyone may keep a group that they are in.
    [[maybe_unused]] const bool kept =
        fchown(file_.get(), old.st_uid, old.st_gid) == 0 || fchown(file_.get(), -1, old.st_gid) == 0;
    fchmod(file_.get(), mode);
  }
  // ext4 fills reserved blocks almost twice as fast. But it would no longer put them on the disk before a
  // rename replaces another file.
  struct statfs system{};
  reserves_ = !exists && fstatfs(file_.get(), &system) == 0 && system.f_type == EXT4_SUPER_MAGIC;
}

OutputFile::~OutputFile() {
  if (!hidden_.empty()) unlink(hidden_.c_str());
  forget_hidden_name();
}

const char* OutputFile::choose_hidden_name() {
  hidden_ = target_.parent_path() / (".weft-" + std::to_string(std::random_device()()) + ".tmp");
  return unfinished_file = hidden_.c_str();
}

void OutputFile::forget_hidden_name() {
  const char* own = hidden_.c_str();
  unfinished_file.compare_exchange_strong(own, nullptr);
  hidden_.clear();
}

void OutputFile::reserve_up_to(std::size_t size) {
  constexpr std::size_t least = 1 << 20, most_ahead = 32 << 20;
  if (!reserves_ || size <= std::max(reserved_, least)) return;
  reserved_ = size + std::min(3 * size, most_ahead);
  // If the disk is too full for this, it may still hold the file.
  reserves_ = fallocate(file_.get(), FALLOC_FL_KEEP_SIZE, sent_, reserved_ - sent_) == 0;
}

void OutputFile::send(std::string_view bytes) {
  reserve_up_to(sent_ + pending_.size() + bytes.size());
  for (std::string_view first = pending_; !first.empty() || !bytes.empty();) {
    const std::array parts{iovec{const_cast<char*>(first.data()), first.size()},
                           iovec{const_cast<char*>(bytes.data()), bytes.size()}};
    const ssize_t result = writev(file_.get(), parts.data(), parts.size());
    if (result < 0 && errno != EINTR) fail_system(path_, "write");
    const std::size_t written = std::max<ssize_t>(result, 0), of_first = std::min(written, first.size());
    first.remove_prefix(of_first);
    bytes.remove_prefix(written - of_first);
    sent_ += written;
  }
  pending_.clear();
}

/// Writes that start and end on large boundaries let the page cache take its memory in large pieces.
void OutputFile::write(std::string_view bytes) {
  constexpr std::size_t boundary = 128 << 10;
  if (const std::size_t whole = (pending_.size() + bytes.size()) / boundary * boundary; whole > 0) {
    const std::size_t now = whole - pending_.size();
    send(bytes.substr(0, now));
    bytes.remove_prefix(now);
  }
  pending_ += bytes;
}

void OutputFile::flush() {
  send();
  if (!target_.empty() && fdatasync(file_.get()) != 0) fail_system(path_, "write");
}

void OutputFile::commit() {
  send();
  if (target_.empty()) return;
  if (reserved_ > 0 && ftruncate(file_.get(), sent_) != 0) fail_system(path_, "write");
  if (hidden_.empty() &&
      linkat(AT_FDCWD, proc_path(file_).c_str(), AT_FDCWD, choose_hidden_name(), AT_SYMLINK_FOLLOW) != 0) {
    forget_hidden_name();
    fail_system(path_, "write");
  }
  // Network file systems report a full disk on closing.
  if (!file_.reset() || std::rename(hidden_.c_str(), target_.c_str()) != 0) fail_system(path_, "write");
  forget_hidden_name();
}

}  // namespace io
}  // namespace weft
