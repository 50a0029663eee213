#include <algorithm>
#include <array>
#include <utility>
#include <weft/core/error.hpp>
#include <weft/mesh/attribute.hpp>

namespace weft {

std::string_view name_of(ScalarType type) {
  constexpr std::array names{"int8",   "uint8", "int16",  "uint16",  "int32",
                             "uint32", "int64", "uint64", "float32", "float64"};
  return names.at(static_cast<std::size_t>(type));
}

Values empty_values(ScalarType type) {
  return visit_type(type, []<class T>(T) { return Values(HostVector<T>()); });
}

Attribute::Attribute(std::string title, Values numbers, std::size_t width, Role meaning)
    : name(std::move(title)), role(meaning), values(std::move(numbers)) {
  if (width == 0) throw ArgumentError("Attribute: the width is zero");
  detail::require_size("Attribute: numbers left over after the last whole row", value_count() % width, 0);
  rows.add(value_count() / width, width);
}

std::size_t Attribute::value_count() const {
  return std::visit([](const auto& numbers) { return numbers.size(); }, values);
}

double Attribute::get(std::size_t item, std::size_t component, double absent) const {
  if (component >= length(item)) return absent;
  const std::size_t at = rows.start(row(item)) + component;
  return std::visit([at](const auto& numbers) { return static_cast<double>(numbers[at]); }, values);
}

Attribute Attribute::empty_copy() const {
  Attribute copy(name, empty_values(type()), 1, role);
  copy.component_names = component_names;
  copy.is_list = is_list;
  copy.details = details;
  return copy;
}

Attribute Attribute::gather(std::span<const Index> items, const Cpu& cpu) const {
  Attribute result = empty_copy();
  if (rows.uniform() && row_of.empty())
    result.rows.add(items.size(), rows.longest());
  else
    for (const Index item : items) result.rows.add(length(item));
  std::visit(
      [&]<class Numbers>(const Numbers& from) {
        auto& to = result.values.emplace<Numbers>(result.rows.total());
        for_each(cpu, items.size(), [&](std::size_t i) {
          for (std::size_t c = 0, count = result.rows.length(i); c < count; ++c)
            to[result.rows.start(i) + c] = from[rows.start(row(items[i])) + c];
        });
      },
      values);
  return result;
}

double full_scale(const Attribute& color) {
  if (color.type() >= ScalarType::float32) return 1;
  return color.type() == ScalarType::uint16 ? 65535 : 255;
}

const Attribute* find(const std::vector<Attribute>& attributes, Role role) {
  const auto found = std::ranges::find(attributes, role, &Attribute::role);
  return found == attributes.end() ? nullptr : &*found;
}

const Attribute* find(const std::vector<Attribute>& attributes, std::string_view name) {
  const auto found = std::ranges::find(attributes, name, &Attribute::name);
  return found == attributes.end() ? nullptr : &*found;
}

}  // namespace weft
