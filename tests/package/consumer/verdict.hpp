#pragma once

#include <iostream>
#include <string>

/// The exit status of a program that has checked `claim`.
inline int verdict(bool holds, const char* claim) {
  std::cout << (holds ? "True: " : "FALSE: ") << claim << '\n';
  return holds ? 0 : 1;
}

/// The exit status of a program that could check nothing.
inline int skipped(const std::string& reason) {
  std::cout << "Skipped: " << reason << '\n';
  return 77;
}
