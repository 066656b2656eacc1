// The C++ runtime's demangler does the parsing. This file teaches it Clang's address spaces
// beforehand, and gives the types their OpenCL names afterwards.

#include "Reflection/Demangle.h"

#include <cxxabi.h>

#include <array>
#include <cctype>
#include <cstdlib>
#include <memory>
#include <utility>

namespace clc {
namespace {

constexpr auto npos = std::string::npos;

// Qualifiers pass through the demangler between these two, which no identifier holds.
constexpr char qualifiersBegin = '\1';
constexpr char qualifiersEnd = '\2';

/// Each back-reference can double the result, so a few hundred bytes could fill the memory.
bool mayExplode(std::string_view name) {
  constexpr std::size_t longestName = 2048;
  constexpr unsigned mostReferences = 24;
  if (name.size() > longestName)
    return true;
  unsigned references = 0;
  for (auto at = name.find_first_of("ST"); at != npos; at = name.find_first_of("ST", at + 1))
    references += name.substr(at + 1, 3).find('_') != npos;
  return references > mostReferences;
}

/// Clang counts an address space with its const and volatile as one substitution, and libstdc++ as
/// two, which shifts every later back-reference. So they become one vendor qualifier.
std::string foldQualifiers(std::string name) {
  constexpr std::string_view prefix = "U3AS";
  constexpr std::array spaces = {"private", "global", "constant", "local", "generic"};
  constexpr std::array<std::pair<char, const char *>, 3> qualifiers = {
      {{'r', " restrict"}, {'V', " volatile"}, {'K', " const"}}};

  for (auto at = name.find(prefix); at != npos; at = name.find(prefix, at + 1)) {
    std::size_t end = at + prefix.size();
    auto space = static_cast<std::size_t>(name[end++] - '0');
    if (space >= spaces.size())
      continue;
    // libstdc++ takes no vendor qualifier on `this`.
    if (std::string_view(name).substr(0, at).ends_with("ZN")) {
      name.erase(at, end - at);
      continue;
    }
    std::string text = qualifiersBegin + std::string(spaces[space]);
    for (auto [code, word] : qualifiers) {
      if (name[end] == code) {
        text += word;
        ++end;
      }
    }
    text += qualifiersEnd;
    name.replace(at, end - at, "U" + std::to_string(text.size()) + text);
  }
  return name;
}

bool isWordCharacter(char c) { return std::isalnum(static_cast<unsigned char>(c)) || c == '_'; }

void replaceWords(std::string &text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != npos; at = text.find(from, at + 1))
    if ((at == 0 || !isWordCharacter(text[at - 1])) && !isWordCharacter(text[at + from.size()]))
      text.replace(at, from.size(), to);
}

void renameTypes(std::string &text) {
  constexpr std::array<std::pair<const char *, const char *>, 11> names = {
      {{"unsigned char", "uchar"},
       {"signed char", "char"},
       {"unsigned short", "ushort"},
       {"unsigned int", "uint"},
       {"unsigned long", "ulong"},
       {"ocl_sampler", "sampler_t"},
       {"ocl_event", "event_t"},
       {"ocl_clkevent", "clk_event_t"},
       {"ocl_queue", "queue_t"},
       {"ocl_reserveid", "reserve_id_t"},
       {"ocl_pipe", "pipe"}}};
  for (auto [from, to] : names)
    replaceWords(text, from, to);
}

/// "float __vector(4)" becomes "float4".
void renameVectors(std::string &text) {
  constexpr std::string_view opening = " __vector(";
  for (auto at = text.find(opening); at != npos; at = text.find(opening, at)) {
    text.erase(at, opening.size());
    if (auto closing = text.find(')', at); closing != npos)
      text.erase(closing, 1);
  }
}

/// "ocl_image2d_ro" becomes "read_only image2d_t".
void renameImages(std::string &text) {
  constexpr std::string_view prefix = "ocl_";
  constexpr std::array<std::pair<std::string_view, const char *>, 3> accesses = {
      {{"_ro", "read_only "}, {"_wo", "write_only "}, {"_rw", "read_write "}}};
  for (auto at = text.find("ocl_image"); at != npos; at = text.find("ocl_image", at + 1)) {
    std::size_t end = at;
    while (isWordCharacter(text[end]))
      ++end;
    std::string image = text.substr(at + prefix.size(), end - at - prefix.size());
    for (auto [suffix, access] : accesses)
      if (image.ends_with(suffix))
        text.replace(at, end - at, access + image.substr(0, image.size() - suffix.size()) + "_t");
  }
}

/// Where the type that ends at `end` begins.
std::size_t startOfType(std::string_view text, std::size_t end) {
  for (unsigned depth = 0; end > 0; --end) {
    char c = text[end - 1];
    if (c == '>')
      ++depth;
    else if (depth == 0 && !isWordCharacter(c) && c != ':')
      break;
    else if (c == '<')
      --depth;
  }
  return end;
}

/// The demangler puts qualifiers after a type. Those of a pointer stay there; others go before.
void placeQualifiers(std::string &text) {
  for (auto at = text.find(qualifiersBegin); at != npos; at = text.find(qualifiersBegin)) {
    std::size_t end = text.find(qualifiersEnd, at);
    if (at == 0 || end == npos)
      return;
    std::string qualifiers = text.substr(at + 1, end - at - 1);
    std::size_t typeEnd = at - 1;
    std::size_t start = startOfType(text, typeEnd);
    text.erase(typeEnd, end + 1 - typeEnd);
    text.insert(start, start == typeEnd ? " " + qualifiers : qualifiers + " ");
  }
}

} // namespace

std::string demangle(std::string_view name) {
  if (!name.starts_with("_Z") || mayExplode(name))
    return std::string(name);
  std::unique_ptr<char, void (*)(void *)> result(
      abi::__cxa_demangle(foldQualifiers(std::string(name)).c_str(), nullptr, nullptr, nullptr),
      std::free);
  if (!result)
    return std::string(name);
  std::string text = result.get();
  renameTypes(text);
  renameVectors(text);
  renameImages(text);
  placeQualifiers(text);
  return text;
}

std::vector<std::string> demangleAll(std::vector<std::string> names) {
  for (std::string &name : names)
    name = demangle(name);
  return names;
}

} // namespace clc
