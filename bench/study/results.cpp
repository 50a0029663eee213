#include "results.hpp"

#include <fmt/format.h>
#include <fmt/os.h>

#include <cstdio>
#include <nlohmann/json.hpp>

namespace {

using Json = nlohmann::ordered_json;

Json json_of(const Device& device) {
  return {{"device", device.kind},
          {"hardware", device.name},
          {"build", device.compiler},
          {"cache_bytes", device.cache_bytes},
          {"copy_bytes_per_second", device.copy_bytes_per_second}};
}

Json json_of(const Row& row) {
  return {{"device", row.device},
          {"experiment", row.experiment},
          {"kernel", row.kernel},
          {"code", row.code},
          {"layout", row.layout},
          {"scalar", row.scalar},
          {"width", row.width},
          {"mesh", row.mesh},
          {"order", row.order},
          {"items", row.items},
          {"microseconds", row.microseconds},
          {"bytes", row.bytes},
          {"model_bytes", row.model_bytes},
          {"share", row.share}};
}

std::string csv_field(const Json& value) {
  if (!value.is_string()) return value.dump();
  std::string quoted = "\"";
  const auto& text = value.get_ref<const std::string&>();
  if (text.find_first_of("=+-@") == 0) quoted += '\'';  // a file's name is no formula
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace

void print_heading(const std::vector<Device>& devices) {
  for (const Device& device : devices)
    fmt::print("{}: {}, {} MiB of cache, copies {:.1f} GB/s. {}\n", device.kind, device.name,
               device.cache_bytes >> 20, device.copy_bytes_per_second / 1e9, device.compiler);
  fmt::print("\n{:3} {:15} {:5} {:7} {:6} {:>5} {:12} {:7} {:>9} {:>11} {:>8} {:>6}\n", "", "kernel", "code",
             "layout", "scalar", "width", "mesh", "order", "items", "microsec.", "MB", "share");
}

void print_row(const Row& row) {
  fmt::print("{:3} {:15} {:5} {:7} {:6} {:5} {:12} {:7} {:9} {:11.1f} {:8.1f} {:5.0f}%\n", row.device,
             row.kernel, row.code, row.layout, row.scalar, row.width, row.mesh, row.order, row.items,
             row.microseconds, row.bytes / 1e6, 100 * row.share);
  std::fflush(stdout);
}

void write_json(const std::string& path, const std::vector<Device>& devices, const std::vector<Row>& rows) {
  Json json{{"devices", Json::array()}, {"rows", Json::array()}};
  for (const Device& device : devices) json["devices"].push_back(json_of(device));
  for (const Row& row : rows) json["rows"].push_back(json_of(row));
  auto file = fmt::output_file(path);
  file.print("{}\n", json.dump(1, ' ', false, Json::error_handler_t::replace));
  file.close();
}

void write_csv(const std::string& path, const std::vector<Device>& devices, const std::vector<Row>& rows) {
  auto file = fmt::output_file(path);
  for (const Row& row : rows) {
    Json record = json_of(row);
    record.update(json_of(*std::ranges::find(devices, row.device, &Device::kind)));
    std::vector<std::string> keys, fields;
    for (const auto& [key, value] : record.items()) {
      keys.push_back(key);
      fields.push_back(csv_field(value));
    }
    if (&row == rows.data()) file.print("{}\n", fmt::join(keys, ","));
    file.print("{}\n", fmt::join(fields, ","));
  }
  file.close();
}
