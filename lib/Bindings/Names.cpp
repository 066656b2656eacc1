#include "Bindings/Names.h"

#include "Reflection/Spelling.h"
#include "Support/Text.h"

#include <fmt/core.h>

#include <tuple>

namespace clc::bindings {
namespace {

bool isUpper(char c) { return c >= 'A' && c <= 'Z'; }
bool isLetter(char c) { return isUpper(c) || (c >= 'a' && c <= 'z'); }
bool isLetterOrDigit(char c) { return isLetter(c) || (c >= '0' && c <= '9'); }

bool isReserved(const std::string &word) {
  constexpr std::string_view keywords =
      " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t"
      " char16_t char32_t class co_await co_return co_yield compl concept const const_cast"
      " consteval constexpr constinit continue contract_assert decltype default defined delete do"
      " double dynamic_cast else enum explicit export extern false final float for friend goto if"
      " inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq"
      " override private protected public register reinterpret_cast requires restrict return short"
      " signed sizeof static static_assert static_cast struct switch template this thread_local"
      " throw true try typedef typeid typename typeof union unsigned using virtual void volatile"
      " wchar_t while xor xor_eq ";
  // Those of compilers and of C and POSIX headers, which the user could not spell either.
  constexpr std::string_view macros =
      " EOF NULL errno h_addr h_errno i386 linux math_errhandling s6_addr sa_handler sa_sigaction"
      " si_addr si_pid si_status si_uid si_value st_atime st_ctime st_mtime stderr stdin stdout"
      " unix ";
  std::string padded = ' ' + word + ' ';
  return keywords.find(padded) != std::string::npos || macros.find(padded) != std::string::npos;
}

std::string withModule(const std::string &name, const Reflection &reflection, std::size_t module) {
  return name + '_' + reflection.modules.at(module).name;
}

} // namespace

std::string identifierFrom(std::string_view text) {
  std::string identifier;
  for (char c : text) {
    if (isLetterOrDigit(c))
      identifier += c;
    else if (!identifier.ends_with('_'))
      identifier += '_';
  }
  return !identifier.empty() && isLetter(identifier[0]) ? identifier : 'x' + identifier;
}

std::string joined(std::string_view first, std::string_view second) {
  return identifierFrom(fmt::format("{}_{}", first, second));
}

std::string stringLiteral(std::string_view text) {
  std::string literal = "\"";
  for (char c : text) {
    if (isLetterOrDigit(c) || c == '_')
      literal += c;
    else
      literal += fmt::format("\\{:03o}", static_cast<unsigned char>(c));
  }
  return literal + '"';
}

std::string commentText(std::string_view text) {
  constexpr std::string_view harmless = " _*&,.:-<>()[]?";
  std::string comment;
  for (char c : text) {
    bool startsTrigraph = c == '?' && comment.ends_with('?');
    bool keep = isLetterOrDigit(c) || (harmless.find(c) != std::string::npos && !startsTrigraph);
    comment += keep ? c : '_';
  }
  return comment;
}

bool isSpellable(const std::string &name) { return isIdentifier(name) && !isReserved(name); }

bool mayBeMacro(const std::string &identifier) {
  constexpr std::string_view ofWindows = " far hyper interface near pascal small ";
  return isUpper(identifier[0]) || identifier.starts_with("cl_") ||
         ofWindows.find(' ' + identifier + ' ') != std::string::npos;
}

std::string Scope::add(std::string_view text) {
  std::string wanted = identifierFrom(text);
  if (isReserved(wanted))
    wanted += '_';
  std::string identifier = wanted;
  while (!taken.insert(identifier).second)
    identifier = joined(wanted, std::to_string(++repeats[wanted] + 1));
  if (mayBeMacro(identifier))
    macroLike.insert(identifier);
  return identifier;
}

std::vector<std::string> kernelLabels(const Reflection &reflection) {
  std::map<std::string_view, unsigned> uses;
  for (const KernelInfo &kernel : reflection.kernels)
    ++uses[kernel.name];
  std::vector<std::string> labels;
  labels.reserve(reflection.kernels.size());
  for (const KernelInfo &kernel : reflection.kernels)
    labels.push_back(uses[kernel.name] == 1 ? kernel.name
                                            : withModule(kernel.name, reflection, kernel.module));
  return labels;
}

std::vector<LabelledConstant> labelConstants(const Reflection &reflection) {
  std::set<std::tuple<std::string, std::uint32_t, std::uint32_t, std::string>> seen;
  std::map<std::string, unsigned> uses;
  std::vector<LabelledConstant> constants;
  for (const SpecConstantInfo &constant : reflection.specConstants) {
    std::string label = constant.name.value_or(fmt::format("id{}", constant.id));
    if (seen.emplace(label, constant.id, constant.size, constant.type.value_or("")).second) {
      ++uses[label];
      constants.push_back({label, &constant});
    }
  }
  for (auto &[label, constant] : constants)
    if (uses[label] > 1)
      label = withModule(label, reflection, constant->module);
  return constants;
}

std::string signatureComment(const KernelInfo &kernel) {
  std::string text = "kernel void " + kernel.name + '(';
  for (const ArgumentInfo &arg : kernel.args)
    text += (&arg == kernel.args.data() ? "" : ", ") + declarationText(arg);
  return commentText(text + ')');
}

std::string argumentLabel(const KernelInfo &kernel, std::size_t index) {
  const auto &name = kernel.args[index].name;
  return name && !name->empty() ? *name : fmt::format("arg{}", index);
}

} // namespace clc::bindings
