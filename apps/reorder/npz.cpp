// An uncompressed ZIP archive (PKWARE's APPNOTE, with 64-bit sizes) of arrays in NumPy's format 1.0.

#include "npz.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <cstdint>

namespace weft::tool {
namespace {

using std::uint16_t;
using std::uint32_t;
using std::uint64_t;

constexpr uint16_t zip64_version = 45;
constexpr uint32_t see_zip64 = 0xffffffff;

template <class... Numbers>
std::string bytes_of(Numbers... numbers) {
  return (std::string(reinterpret_cast<const char*>(&numbers), sizeof numbers) + ...);
}

class Archive {
 public:
  explicit Archive(io::OutputFile& file) : file_(file) {}

  void add(const std::string& key, std::span<const Index> values) {
    const std::string description =
        fmt::format("{{'descr': '<u4', 'fortran_order': False, 'shape': ({},)}}", values.size());
    const std::string head =
        "\x93NUMPY" + bytes_of(uint16_t{1}, uint16_t{118}) + fmt::format("{:117}\n", description);
    const std::string_view body(reinterpret_cast<const char*>(values.data()), values.size_bytes());
    uLong crc = 0;
    for (const std::string_view part : {std::string_view(head), body})
      if (!part.empty()) crc = crc32_z(crc, reinterpret_cast<const Bytef*>(part.data()), part.size());

    const std::string name = key + ".npy";
    const uint64_t size = head.size() + body.size();
    const uint32_t first_day = 0x00210000;  // 1980, so that the bytes repeat
    const std::string common = bytes_of(zip64_version, uint32_t{0}, first_day, static_cast<uint32_t>(crc),
                                        see_zip64, see_zip64, static_cast<uint16_t>(name.size()));
    directory_ += "PK\1\2" + bytes_of(zip64_version) + common +
                  bytes_of(uint16_t{28}, uint16_t{0}, uint64_t{0}, see_zip64) + name +
                  bytes_of(uint16_t{1}, uint16_t{24}, size, size, written_);
    write("PK\3\4" + common + bytes_of(uint16_t{20}) + name +
          bytes_of(uint16_t{1}, uint16_t{16}, size, size) + head);
    write(body);
    ++entries_;
  }

  void finish() {
    const uint64_t start = written_;
    const uint64_t size = directory_.size();
    write(directory_ + "PK\6\6" +
          bytes_of(uint64_t{44}, zip64_version, zip64_version, uint64_t{0}, entries_, entries_, size, start));
    write("PK\6\7" + bytes_of(uint32_t{0}, start + size, uint32_t{1}));
    const auto count = static_cast<uint16_t>(entries_);
    write("PK\5\6" +
          bytes_of(uint32_t{0}, count, count, static_cast<uint32_t>(size), see_zip64, uint16_t{0}));
  }

 private:
  void write(std::string_view bytes) {
    file_.write(bytes);
    written_ += bytes.size();
  }

  io::OutputFile& file_;
  std::string directory_;
  uint64_t written_ = 0;
  uint64_t entries_ = 0;
};

}  // namespace

void write_npz(io::OutputFile& file, const MeshOrdering& ordering) {
  Archive archive(file);
  const auto add_both = [&](const std::string& items, const Permutation<Host>& permutation) {
    archive.add(items + "_new_of_old", {permutation.new_of_old().data(), permutation.size()});
    archive.add(items + "_old_of_new", {permutation.old_of_new().data(), permutation.size()});
  };
  add_both("vertex", ordering.vertices);
  add_both("cell", ordering.cells);
  if (!ordering.part_starts.empty()) archive.add("part_starts", ordering.part_starts);
  archive.finish();
}

}  // namespace weft::tool
