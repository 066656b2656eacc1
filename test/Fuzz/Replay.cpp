// Stands in for libFuzzer in an ordinary build: runs a target on each file of a folder, and on
// mutations of it from a fixed seed. That keeps past findings mended and the properties checked.

#include "Fuzz.h"
#include "Support/File.h"
#include "Support/Limits.h"

#include <filesystem>
#include <random>

namespace {

constexpr int mutationsPerFile = 200;

std::string mutate(std::string bytes, std::mt19937 &random) {
  for (unsigned steps = 1 + random() % 3; steps > 0 && !bytes.empty(); --steps) {
    std::size_t at = random() % bytes.size();
    std::size_t other = random() % bytes.size();
    switch (random() % 8) {
    case 0:
      bytes.erase(at, 4);
      break;
    case 1:
      bytes.insert(at, bytes.substr(other, 8));
      break;
    case 2:
      bytes[at] = static_cast<char>(random());
      break;
    case 3:
      bytes[at] = bytes[other];
      break;
    default:
      bytes[at] = static_cast<char>(bytes[at] ^ 1 << other % 8);
    }
  }
  return bytes;
}

/// Copies the input, so that a sanitizer sees a read past its end.
void run(std::string_view input) {
  std::vector<char> exact(input.begin(), input.end());
  clc::test::fuzzOne({exact.data(), exact.size()});
}

} // namespace

int main(int argc, char **argv) {
  clc::test::require(argc == 2, "the argument is a folder of inputs");
  bool ranAny = false;
  for (const auto &entry : std::filesystem::directory_iterator(argv[1])) {
    std::fprintf(stderr, "%s\n", entry.path().c_str());
    clc::Result<std::string> bytes = clc::readFile(entry.path(), clc::limits::sourceSize);
    clc::test::require(static_cast<bool>(bytes), "an input can be read");
    run(*bytes);
    std::mt19937 random(bytes->size());
    for (int i = 0; i < mutationsPerFile; ++i)
      run(mutate(*bytes, random));
    ranAny = true;
  }
  return ranAny ? 0 : 1;
}
