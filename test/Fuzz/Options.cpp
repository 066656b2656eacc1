// From the bytes of a response file to the options of a compile or link, and their target.

#include "Compiler/Compile/CompileArguments.h"
#include "Compiler/Link/LinkArguments.h"
#include "Fuzz.h"
#include "Support/Text.h"

namespace clc::test {
namespace {

std::string quoted(const Arguments &arguments) {
  std::string text;
  for (const std::string &argument : arguments) {
    text += " \"";
    for (char c : argument)
      text += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
    text += '"';
  }
  return text;
}

} // namespace

void fuzzOne(std::string_view input) {
  Result<std::string> text = decodeText("file", std::string(input));
  if (!accepted(text))
    return;
  Result<Arguments> arguments = splitArguments(*text);
  if (!accepted(arguments))
    return;
  Result<Arguments> again = splitArguments(quoted(*arguments));
  require(again && *again == *arguments, "quoted arguments survive a round trip");

  if (Result<CompileArguments> compile = parseCompileArguments(*arguments); accepted(compile)) {
    require(compile->optionsFor("a.clcpp").language.starts_with("CL"), "there is a language");
    accepted(makeTarget(compile->target, nullptr));
  }
  if (Result<LinkArguments> link = parseLinkArguments(*arguments); accepted(link))
    accepted(makeTarget(link->target, nullptr));
}

} // namespace clc::test
