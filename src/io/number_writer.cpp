#include "io/number_writer.hpp"

namespace weft::io {

void write_values(Destination& to, ScalarType type, const void* values, std::size_t count,
                  std::size_t width) {
  if (to.encoding == Encoding::binary)
    return to.writer.text({static_cast<const char*>(values), count * size_of(type)});
  // Short lines would make the records too small a task, and binary has no lines.
  if (to.encoding != Encoding::ascii) width = 16;
  visit_type(type, [&]<class T>(T) {
    write_records(to, (count + width - 1) / width,
                  [=, numbers = static_cast<const T*>(values)](auto& out, std::size_t row) {
                    for (std::size_t i = row * width; i < std::min(count, (row + 1) * width); ++i)
                      out.put(numbers[i]);
                  });
  });
}

}  // namespace weft::io
