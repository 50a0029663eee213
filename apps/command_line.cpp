#include "command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <cstdlib>

namespace weft::tool {
namespace {

/// CLI11's own conversion reads 010 as eight, and lets NaN through a range.
template <class T>
std::optional<T> to_number(const std::string& text, T least, T most) {
  T number{};
  const auto [stop, error] =
      std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), text.data() + text.size(), number);
  return error == std::errc() && *stop == '\0' && number >= least && number <= most ? std::optional(number)
                                                                                    : std::nullopt;
}

}  // namespace

CommandLine::CommandLine(const std::string& tool, const std::string& description)
    : app_(std::make_unique<CLI::App>(description, tool)) {
  app_->set_version_flag("--version", tool + " (Weft) " WEFT_VERSION);
}

CommandLine::~CommandLine() = default;

void CommandLine::flag(const std::string& name, bool& value, const std::string& help) {
  app_->add_flag(name, value, help);
}

void CommandLine::path(const std::string& name, std::string& value, const std::string& help) {
  const auto check = [](const std::string& text) { return text.empty() ? "the file name is empty" : ""; };
  app_->add_option(name, value, help)->type_name("FILE")->check(check)->required(name[0] != '-');
}

void CommandLine::choice(const std::string& name, std::size_t& chosen, const std::vector<std::string>& words,
                         const std::string& help) {
  const auto choose = [&chosen, words](const std::string& word) {
    chosen = std::ranges::find(words, word) - words.begin();
  };
  app_->add_option_function<std::string>(name, choose, help)
      ->type_name(fmt::format("{}", fmt::join(words, "|")))
      ->transform(CLI::IsMember(words, CLI::ignore_case).description(""))
      ->required(name[0] != '-');
}

template <class T>
void CommandLine::number(const std::string& name, std::optional<T>& value, T least, T most,
                         const std::string& help, const std::string& placeholder) {
  const auto convert = [&value, name, least, most](const std::string& text) {
    const std::optional<T> number = to_number(text, least, most);
    if (!number)
      throw CLI::ValidationError(name, fmt::format("'{}' is not a {}number from {} to {}", text,
                                                   std::is_integral_v<T> ? "whole " : "", least, most));
    value = number;
  };
  app_->add_option_function<std::string>(name, convert, help)
      ->type_name(placeholder.empty() ? fmt::format("{}..{}", least, most) : placeholder);
}
template void CommandLine::number(const std::string&, std::optional<int>&, int, int, const std::string&,
                                  const std::string&);
template void CommandLine::number(const std::string&, std::optional<double>&, double, double,
                                  const std::string&, const std::string&);

void CommandLine::triple(const std::string& name, std::optional<std::array<double, 3>>& value,
                         const std::string& help) {
  const auto convert = [&value, name](const std::string& text) {
    constexpr double most = std::numeric_limits<double>::max();
    const std::vector<std::string> parts = CLI::detail::split(text, ',');
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const auto number =
          parts.size() == 3 ? to_number(CLI::detail::trim_copy(parts[axis]), -most, most) : std::nullopt;
      if (!number)
        throw CLI::ValidationError(name, fmt::format("'{}' is not three numbers such as 1.5,0,-2", text));
      (value ? *value : value.emplace())[axis] = *number;
    }
  };
  app_->add_option_function<std::string>(name, convert, help)->type_name("X,Y,Z");
}

void CommandLine::exclude(const std::string& option, const std::string& other) {
  app_->get_option(option)->excludes(other);
}

void CommandLine::parse(int argc, char** argv) {
  try {
    app_->parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    std::exit(app_->exit(error) == 0 ? 0 : 2);
  }
}

}  // namespace weft::tool
