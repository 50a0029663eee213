#include "support/machine.hpp"

#include <chrono>
#include <fstream>
#include <vector>

namespace {

/// The text after the colon in the first line of a file that starts with `key`.
std::string system_entry(const char* file, const std::string& key) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);)
    if (line.starts_with(key)) return key.empty() ? line : line.substr(line.find(':') + 2);
  return "";
}

}  // namespace

std::size_t cache_bytes(const weft::Cpu& /*cpu*/) {
  const std::string kibibytes = system_entry("/sys/devices/system/cpu/cpu0/cache/index3/size", "");
  return kibibytes.empty() ? std::size_t{32} << 20 : std::stoul(kibibytes) << 10;
}

std::string name_of(const weft::Cpu& cpu) {
  return system_entry("/proc/cpuinfo", "model name") + ", " + std::to_string(cpu.threads()) + " threads";
}

double cold_time(const weft::Cpu& cpu, const std::function<void()>& run) {
  static const std::vector<char> junk(3 * cache_bytes(cpu), 1);
  weft::for_each(cpu, junk.size() / 64,
                 [bytes = static_cast<const volatile char*>(junk.data())](std::size_t line) {
                   [[maybe_unused]] const char read = bytes[64 * line];
                 });
  const auto start = std::chrono::steady_clock::now();
  run();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}
