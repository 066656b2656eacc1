// From the text to a Program.

#include "Convergence.h"
#include "Lexer.h"
#include "Program.h"

#include <algorithm>
#include <cstring>

namespace interpreter {
namespace {

using Kind = Operand::Kind;

/// Of a variable, a register or a parameter.
struct Declaration {
  Word size() const { return count * type.bits / 8; }

  std::string_view name;
  Type type;
  Word count = 1;
  Word alignment = 0;
  std::optional<Space> pointee;
};

struct Scope {
  std::map<std::string, Operand, std::less<>> names;
  std::map<std::string_view, std::size_t> labels;
  std::vector<std::pair<std::size_t, std::string_view>> branches; ///< Whose labels are not known.
  Word frameEnd = 0;
};

std::optional<Space> spaceIn(std::string_view directive) {
  return directive.starts_with('.') ? spaceNamed(directive.substr(1)) : std::nullopt;
}

Scope specialRegisters() {
  Scope scope;
  auto add = [&](const std::string &name, unsigned index) {
    scope.names[name] = {Kind::Special, index};
  };
  for (unsigned i = 0; i < 3; ++i) {
    add(std::string("%tid.") + "xyz"[i], ThreadId + i);
    add(std::string("%ntid.") + "xyz"[i], GroupSize + i);
    add(std::string("%ctaid.") + "xyz"[i], GroupId + i);
  }
  for (unsigned i = Environment; i < SpecialCount; ++i)
    add("%envreg" + std::to_string(i - Environment), i);
  add("%laneid", LaneId);
  add("%clock64", Clock);
  add("%globaltimer", Clock);
  return scope;
}

class Parser {
public:
  explicit Parser(Program &program) : program(program), lexer(program.text) {}

  void run() try {
    lexer.expect(".version");
    lexer.take();
    lexer.expect(".target");
    do
      lexer.take();
    while (lexer.accept(","));
    lexer.expect(".address_size");
    lexer.expect("64");
    while (!lexer.peek().empty())
      parseGlobal();
  } catch (const Fault &fault) {
    throw Fault("line " + std::to_string(lexer.line()) + ": " + fault.what());
  }

private:
  void parseGlobal() {
    std::string_view word = lexer.take();
    if (word == ".entry" || word == ".func")
      parseFunction(word == ".entry");
    else if (std::optional<Space> space = spaceIn(word))
      parseVariable(*space);
    else if (word != ".visible" && word != ".extern")
      throw Fault("unknown directive '" + std::string(word) + "'");
  }

  Declaration parseDeclaration() {
    Declaration declared;
    while (lexer.peek().starts_with('.')) {
      std::string_view word = lexer.take();
      if (word == ".align")
        declared.alignment = lexer.takeNumber();
      else if (word == ".ptr")
        declared.pointee = spaceIn(lexer.take());
      else if (std::optional<Type> type = typeNamed(word.substr(1)))
        declared.type = *type;
      else
        throw Fault("unknown type '" + std::string(word) + "'");
    }
    if (declared.type.bits == 0)
      throw Fault("a declaration has no type");
    declared.alignment = std::max<Word>(declared.alignment, declared.type.bits / 8);
    declared.name = lexer.take();
    if (lexer.accept("[")) {
      declared.count = lexer.takeNumber();
      lexer.expect("]");
    }
    return declared;
  }

  void define(std::string_view name, Operand meaning) {
    if (!scopes.back().names.emplace(name, meaning).second)
      throw Fault("'" + std::string(name) + "' is declared twice");
  }

  Operand lookUp(std::string_view name) const {
    for (std::size_t depth = scopes.size(); depth-- > 0;)
      if (auto found = scopes[depth].names.find(name); found != scopes[depth].names.end())
        return found->second;
    throw Fault("unknown name '" + std::string(name) + "'");
  }

  Word placeInFrame(const Declaration &declared) {
    Word offset = alignUp(scopes.back().frameEnd, declared.alignment);
    scopes.back().frameEnd = offset + declared.size();
    function->frameSize = std::max(function->frameSize, scopes.back().frameEnd);
    define(declared.name, {Kind::InFrame, offset, declared.size()});
    return offset;
  }

  Word parseInitialValue() {
    Word value = lexer.isAtNumber() ? lexer.takeNumber() : lookUp(lexer.take()).value;
    if (lexer.accept("+") || lexer.peek() == "-")
      value += lexer.takeNumber();
    return value;
  }

  void parseVariable(Space space) {
    Declaration declared = parseDeclaration();
    if (function && (space == Space::Local || space == Space::Param)) {
      placeInFrame(declared);
      return lexer.expect(";");
    }
    Block &block = program.variables.emplace_back(space, declared.size(), declared.alignment);
    std::ranges::fill(*block.bytes, 0);
    if (lexer.accept("=")) {
      bool isList = lexer.accept("{");
      Word filled = 0, width = declared.type.bits / 8;
      do {
        Word value = parseInitialValue();
        if (filled == declared.count)
          throw Fault("too many initial values");
        std::memcpy(block.bytes->data() + width * filled++, &value, width);
      } while (isList && lexer.accept(","));
      if (isList)
        lexer.expect("}");
    }
    define(declared.name, {Kind::Number, block.address});
    lexer.expect(";");
  }

  void parseRegisters() {
    std::string_view name = parseDeclaration().name;
    for (;; name = lexer.take()) {
      if (lexer.accept("<")) {
        for (Word i = 0, count = lexer.takeNumber(); i < count; ++i)
          define(std::string(name) + std::to_string(i),
                 {Kind::Register, function->registerCount++});
        lexer.expect(">");
      } else {
        define(name, {Kind::Register, function->registerCount++});
      }
      if (!lexer.accept(","))
        return lexer.expect(";");
    }
  }

  void parseParameters(std::vector<Declaration> &declarations) {
    if (!lexer.accept("("))
      return;
    while (!lexer.accept(")")) {
      lexer.expect(".param");
      declarations.push_back(parseDeclaration());
      lexer.accept(",");
    }
  }

  void addParameter(const Declaration &declared) {
    Parameter added{0, declared.size(), declared.alignment, declared.pointee};
    if (function->isKernel) {
      // The alignment of a pointer's declaration is that of its pointee.
      Block &block = program.variables.emplace_back(Space::Param, declared.size(),
                                                    declared.pointee ? 8 : declared.alignment);
      define(declared.name, {Kind::Number, added.offset = block.address});
    } else {
      added.offset = placeInFrame(declared);
    }
    function->parameters.push_back(added);
  }

  void parseFunction(bool isKernel) {
    std::vector<Declaration> parameters;
    parseParameters(parameters);
    std::string name(lexer.take());
    parseParameters(parameters);
    function = &(program.functions[name] = {.name = name, .isKernel = isKernel});
    scopes.emplace_back();
    define("_", {Kind::Register, function->registerCount++});
    for (const Declaration &declared : parameters)
      addParameter(declared);

    for (;;)
      if (lexer.accept(".reqntid"))
        for (std::size_t &size : function->requiredGroupSize) {
          size = lexer.takeNumber();
          lexer.accept(",");
        }
      else if (lexer.accept(".maxnreg"))
        lexer.takeNumber();
      else if (!lexer.accept(".noreturn"))
        break;
    if (!lexer.accept(";")) {
      lexer.expect("{");
      parseBlock();
      if (!scopes.back().branches.empty())
        throw Fault("unknown label '" + std::string(scopes.back().branches[0].second) + "'");
      findJoins(function->code);
    }
    scopes.pop_back();
    function = nullptr;
  }

  void parseBlock() {
    scopes.push_back({.frameEnd = scopes.back().frameEnd});
    while (!lexer.accept("}"))
      parseStatement();
    Scope ended = std::move(scopes.back());
    scopes.pop_back();
    for (auto [branch, label] : ended.branches)
      if (auto found = ended.labels.find(label); found != ended.labels.end())
        function->code[branch].target = found->second;
      else
        scopes.back().branches.emplace_back(branch, label);
  }

  void parseStatement() {
    std::string_view word = lexer.take();
    if (word == "{") {
      parseBlock();
    } else if (word == ".reg") {
      parseRegisters();
    } else if (word == ".pragma") {
      lexer.take();
      lexer.expect(";");
    } else if (std::optional<Space> space = spaceIn(word)) {
      parseVariable(*space);
    } else if (lexer.accept(":")) {
      scopes.back().labels[word] = function->code.size();
    } else if (word != ";") {
      parseInstruction(word);
    }
  }

  Operand parseValue() {
    return lexer.isAtNumber() ? Operand{Kind::Number, lexer.takeNumber()} : lookUp(lexer.take());
  }

  void parseOperand(Instruction &instruction) {
    if (lexer.accept("[")) {
      instruction.operands.push_back(parseValue());
      if (lexer.accept("+"))
        instruction.offset = lexer.takeNumber();
      lexer.expect("]");
    } else if (lexer.accept("{") || lexer.accept("(")) {
      while (!lexer.accept("}") && !lexer.accept(")")) {
        instruction.operands.push_back(parseValue());
        lexer.accept(",");
      }
    } else {
      instruction.operands.push_back(parseValue());
    }
  }

  void parseInstruction(std::string_view name) {
    Instruction instruction{.line = lexer.line()};
    if (name == "@") {
      instruction.isGuardNegated = lexer.accept("!");
      instruction.guard = lookUp(lexer.take()).value;
      name = lexer.take();
    }
    std::string_view opcode = name.substr(0, name.find('.'));
    program.asksForActiveLanes |= opcode == "activemask";
    for (bool isFirst = true; !lexer.accept(";"); isFirst = false) {
      if (!isFirst)
        lexer.expect(",");
      if (opcode == "bra") {
        scopes.back().branches.emplace_back(function->code.size(), lexer.take());
      } else if (opcode == "call" && lexer.peek() != "(") {
        auto callee = program.functions.find(lexer.take());
        if (callee == program.functions.end() || callee->second.isKernel)
          throw Fault("a call of something that is no function");
        instruction.callee = &callee->second;
      } else {
        parseOperand(instruction);
      }
      if (isFirst)
        instruction.firstCount = instruction.operands.size();
    }
    decode(name, instruction);
    function->code.push_back(std::move(instruction));
  }

  Program &program;
  Lexer lexer;
  std::vector<Scope> scopes = {specialRegisters()};
  Function *function = nullptr;
};

} // namespace

Program::Program(std::string text) : text(std::move(text)) { Parser(*this).run(); }

std::string_view Program::lineOf(const Instruction &instruction) const {
  std::string_view rest = text;
  for (unsigned line = 1; line < instruction.line; ++line)
    rest.remove_prefix(rest.find('\n') + 1);
  rest.remove_prefix(rest.find_first_not_of(" \t"));
  return rest.substr(0, rest.find('\n'));
}

} // namespace interpreter
