#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace weft::tool {

/// What the tools need of CLI11, which is slow to compile and so is included once.
/// A name is "-o,--output" for an option, or "INPUT" for a word that must be given.
/// Each value keeps what it holds unless the user gives another.
class CommandLine {
 public:
  CommandLine(const std::string& tool, const std::string& description);
  ~CommandLine();

  void flag(const std::string& name, bool& value, const std::string& help);
  void path(const std::string& name, std::string& value, const std::string& help);
  /// `chosen` is a position in `words`.
  void choice(const std::string& name, std::size_t& chosen, const std::vector<std::string>& words,
              const std::string& help);
  /// `T` is int or double.
  template <class T>
  void number(const std::string& name, std::optional<T>& value, T least, T most, const std::string& help,
              const std::string& placeholder = "");
  /// Three finite numbers with commas between them.
  void triple(const std::string& name, std::optional<std::array<double, 3>>& value, const std::string& help);
  void exclude(const std::string& option, const std::string& other);

  /// Ends the program after --help or --version, and with status 2 after a mistake.
  void parse(int argc, char** argv);

 private:
  std::unique_ptr<CLI::App> app_;
};

}  // namespace weft::tool
