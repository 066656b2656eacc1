#include "Printf.h"

#include <bit>
#include <cstdio>

namespace interpreter {
namespace {

/// The host prints them after the kernel has ended, so strings must be in global memory.
std::string stringAt(Thread &thread, Word address) {
  std::string text;
  while (Word character = thread.load(Space::Global, address++, 1))
    text += static_cast<char>(character);
  return text;
}

} // namespace

int print(Thread &thread, Word format, Word arguments) {
  int count = 0;
  auto next = [&](Word size) {
    ++count;
    arguments = alignUp(arguments, size) + size;
    return thread.load(Space::Generic, arguments - size, size);
  };
  std::string text = stringAt(thread, format);
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = text[start] == '%' ? text.find_first_not_of("-+ #.0123456789hl", start + 1) : start;
    if (end == text.npos || (end > start && text.find_first_of("%diouxXcsp"
                                                               "aAeEfFgG",
                                                               end) != end))
      throw Fault("an unknown conversion in '" + text + "'");
    std::string conversion = text.substr(start, end + 1 - start);
    char kind = text[end];
    if (end == start || kind == '%')
      std::putchar(kind);
    else if (kind == 's')
      std::printf(conversion.c_str(), stringAt(thread, next(8)).c_str());
    else if (conversion.find_first_of("aAeEfFgG") != text.npos)
      std::printf(conversion.c_str(), std::bit_cast<double>(next(8)));
    else if (conversion.find_first_of("lp") != text.npos)
      std::printf(conversion.c_str(), next(8));
    else
      std::printf(conversion.c_str(), static_cast<int>(next(4)));
  }
  std::fflush(stdout);
  return count;
}

} // namespace interpreter
