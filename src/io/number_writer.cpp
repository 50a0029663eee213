#include "io/number_writer.hpp"

namespace weft::io {

void write_values(Destination& to, ScalarType type, const void* values, std::size_t count,
                  std::size_t width) {
  if (to.encoding == Encoding::binary)
    return to.writer.text({static_cast<const char*>(values), count * size_of(type)});
  visit_type(type, [&]<class T>(T) {
    if (to.encoding == Encoding::binary_big_endian)
      return write_swapped<T>(to.writer, static_cast<const T*>(values), count);
    write_lines(to, (count + width - 1) / width,
                [=, numbers = static_cast<const T*>(values)](auto& out, std::size_t row) {
                  for (std::size_t i = row * width; i < std::min(count, (row + 1) * width); ++i)
                    out.put(numbers[i]);
                });
  });
}

}  // namespace weft::io
