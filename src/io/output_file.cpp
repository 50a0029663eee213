#include "io/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <atomic>
#include <cstdio>
#include <random>
#include <utility>
#include <weft/io/mesh_file.hpp>

namespace weft {
namespace {

namespace fs = std::filesystem;

std::atomic<const char*> unfinished_file = nullptr;

/// Unlike fs::canonical, this follows a link to a file that does not exist yet.
fs::path follow_links(fs::path path) {
  std::error_code no_link;
  for (fs::path next = fs::read_symlink(path, no_link); !no_link; next = fs::read_symlink(path, no_link))
    path = path.parent_path() / next;
  return fs::absolute(path);
}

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

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(file_.get(), bytes.data(), bytes.size());
    if (written >= 0)
      bytes.remove_prefix(written);
    else if (errno != EINTR)
      fail_system(path_, "write");
  }
}

void OutputFile::flush() {
  if (!target_.empty() && fdatasync(file_.get()) != 0) fail_system(path_, "write");
}

void OutputFile::commit() {
  if (target_.empty()) return;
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
