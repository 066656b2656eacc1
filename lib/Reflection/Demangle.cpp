// LLVM's demangler does the parsing; this file gives the types their OpenCL names afterwards.

#include "Reflection/Demangle.h"

#include <llvm/Demangle/ItaniumDemangle.h>

#include <array>
#include <cctype>
#include <cstdlib>
#include <memory>
#include <memory_resource>
#include <utility>

namespace clc {
namespace {

namespace itanium = llvm::itanium_demangle;

constexpr auto npos = std::string::npos;
/// The parser recurses as deep as a name is long.
constexpr std::size_t longestName = 4096;

/// Each back-reference can double the result, so a few hundred bytes could fill the memory.
bool mayExplode(std::string_view name) {
  constexpr unsigned mostReferences = 24;
  unsigned references = 0;
  for (auto at = name.find_first_of("ST"); at != npos; at = name.find_first_of("ST", at + 1))
    references += name.substr(at + 1, 3).find('_') != npos;
  return references > mostReferences;
}

/// The demangler takes no address space on `this`.
std::string withoutSpaceOfThis(std::string name) {
  constexpr std::string_view start = "ZNU3AS";
  for (auto at = name.find(start); at != npos; at = name.find(start, at + 1))
    name.erase(at + 2, start.size() - 1);
  return name;
}

/// The tree of a mangled name, which lives as long as this does.
class Parsed {
public:
  explicit Parsed(std::string_view name)
      : mangled(withoutSpaceOfThis(std::string(name))),
        parser(mangled.data(), mangled.data() + mangled.size()),
        root(name.starts_with("_Z") && name.size() <= longestName ? parser.parse() : nullptr) {}

  /// Both are null for what is no mangled name.
  const itanium::Node *whole() const { return root; }
  const itanium::Node *withoutParameters() const {
    if (root && root->getKind() == itanium::Node::KFunctionEncoding)
      return static_cast<const itanium::FunctionEncoding *>(root)->getName();
    return root;
  }

private:
  struct Allocator {
    template <typename Node, typename... Arguments>
    Node *makeNode(Arguments &&...arguments) {
      return new (memory.allocate(sizeof(Node))) Node(std::forward<Arguments>(arguments)...);
    }
    void *allocateNodeArray(std::size_t count) { return memory.allocate(count * sizeof(void *)); }

    std::pmr::monotonic_buffer_resource memory;
  };

  std::string mangled;
  itanium::ManglingParser<Allocator> parser;
  const itanium::Node *root;
};

bool hasTemplateArguments(const itanium::Node *name) {
  switch (name->getKind()) {
  case itanium::Node::KNameWithTemplateArgs:
    return true;
  case itanium::Node::KNestedName:
    return hasTemplateArguments(static_cast<const itanium::NestedName *>(name)->Qual);
  default:
    return false;
  }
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

/// "float vector[4]" becomes "float4".
void renameVectors(std::string &text) {
  constexpr std::string_view opening = " vector[";
  for (auto at = text.find(opening); at != npos; at = text.find(opening, at)) {
    text.erase(at, opening.size());
    if (auto closing = text.find(']', at); closing != npos)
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

/// "float const AS1" becomes "global const float". A pointer's own qualifiers stay after it.
void placeQualifiers(std::string &text) {
  constexpr std::string_view marker = " AS";
  constexpr std::array spaces = {"private", "global", "constant", "local", "generic"};
  for (auto at = text.find(marker); at != npos; at = text.find(marker, at + 1)) {
    auto space = static_cast<std::size_t>(text[at + marker.size()] - '0');
    std::size_t end = at + marker.size() + 1;
    if (space >= spaces.size() || isWordCharacter(text[end]))
      continue;
    std::string qualifiers = spaces[space];
    for (std::string_view word : {" restrict", " volatile", " const"}) {
      if (std::string_view(text).substr(0, at).ends_with(word)) {
        qualifiers += word;
        at -= word.size();
      }
    }
    std::size_t start = startOfType(text, at);
    text.erase(at, end - at);
    text.insert(start, start == at ? " " + qualifiers : qualifiers + " ");
  }
}

std::string spell(const itanium::Node *node, std::string_view mangled) {
  if (!node || mayExplode(mangled))
    return std::string(mangled);
  itanium::OutputBuffer output;
  node->print(output);
  std::unique_ptr<char, void (*)(void *)> buffer(output.getBuffer(), std::free);
  std::string text(buffer.get(), output.getCurrentPosition());
  renameTypes(text);
  renameVectors(text);
  renameImages(text);
  placeQualifiers(text);
  return text;
}

} // namespace

std::string demangle(std::string_view name) { return spell(Parsed(name).whole(), name); }

std::string demangleWithoutParameters(std::string_view name) {
  return spell(Parsed(name).withoutParameters(), name);
}

bool isTemplateInstance(std::string_view name) {
  Parsed parsed(name);
  return parsed.whole() && hasTemplateArguments(parsed.withoutParameters());
}

std::vector<std::string> demangleAll(std::vector<std::string> names) {
  for (std::string &name : names)
    name = demangle(name);
  return names;
}

} // namespace clc
