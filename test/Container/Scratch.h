// A folder for one test, with a name that no Windows code page can spell.

#ifndef CLC_TEST_CONTAINER_SCRATCH_H
#define CLC_TEST_CONTAINER_SCRATCH_H

#include <filesystem>
#include <random>
#include <string>

namespace clc::test {

inline std::string inUtf8(const std::filesystem::path &path) {
  std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

struct Scratch {
  Scratch() {
    folder += std::to_string(std::random_device()());
    std::filesystem::create_directory(folder);
  }
  ~Scratch() { std::filesystem::remove_all(folder); }

  std::filesystem::path folder = std::filesystem::temp_directory_path() / u8"clc-é-ж-漢-𝄞-";
};

} // namespace clc::test

#endif
