#include "io/vtk/codecs.hpp"

#include <libdeflate.h>
#include <lz4.h>
#include <lzma.h>

#include <memory>
#include <new>

namespace weft::io {
namespace {

template <class T, class Free>
std::unique_ptr<T, Free> owned(T* object, Free free) {
  if (object == nullptr) throw std::bad_alloc();
  return {object, free};
}

}  // namespace

std::size_t highest_ratio(Compression compression) {
  return compression == Compression::lz4 ? 256 : compression == Compression::zlib ? 1032 : 8192;
}

bool decompress(Compression compression, std::string_view block, std::span<char> to) {
  if (compression == Compression::zlib) {
    thread_local const auto inflater = owned(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    return libdeflate_zlib_decompress(inflater.get(), block.data(), block.size(), to.data(), to.size(),
                                      nullptr) == LIBDEFLATE_SUCCESS;
  }
  if (compression == Compression::lz4)
    return std::max(block.size(), to.size()) <= LZ4_MAX_INPUT_SIZE &&
           LZ4_decompress_safe(block.data(), to.data(), block.size(), to.size()) ==
               static_cast<int>(to.size());
  std::uint64_t memory_limit = 128 << 20;  // twice what the highest preset needs
  std::size_t read = 0, written = 0;
  return lzma_stream_buffer_decode(
             &memory_limit, 0, nullptr, reinterpret_cast<const std::uint8_t*>(block.data()), &read,
             block.size(), reinterpret_cast<std::uint8_t*>(to.data()), &written, to.size()) == LZMA_OK &&
         written == to.size();
}

/// Each at its fastest level: mesh data gains only a few percent from the others.
void compress(Compression compression, std::string_view block, HostVector<char>& to) {
  to.resize(block.size() + block.size() / 8 + 1024);
  std::size_t size = 0;
  if (compression == Compression::zlib) {
    // Making one takes longer than compressing a small array.
    thread_local const auto deflater = owned(libdeflate_alloc_compressor(1), libdeflate_free_compressor);
    size = libdeflate_zlib_compress(deflater.get(), block.data(), block.size(), to.data(), to.size());
  } else if (compression == Compression::lz4) {
    size = LZ4_compress_default(block.data(), to.data(), block.size(), to.size());
  } else if (lzma_easy_buffer_encode(
                 0, LZMA_CHECK_CRC32, nullptr, reinterpret_cast<const std::uint8_t*>(block.data()),
                 block.size(), reinterpret_cast<std::uint8_t*>(to.data()), &size, to.size()) != LZMA_OK) {
    size = 0;
  }
  if (size == 0) throw std::bad_alloc();  // there is room, so nothing else can have failed
  to.resize(size);
}

}  // namespace weft::io
