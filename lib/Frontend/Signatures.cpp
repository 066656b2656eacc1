#include "Frontend/Signatures.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Decl.h>
#include <fmt/core.h>
#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/ADT/StringExtras.h>

namespace clc::frontend {
namespace {

using clang::QualType;

std::string spell(const clang::ASTContext &context, QualType type) {
  type = context.getBaseElementType(type.getCanonicalType()).getAtomicUnqualifiedType();
  if (type->isPointerType() || type->isReferenceType())
    return spell(context, type->getPointeeType()) + '*';
  if (const auto *vector = type->getAs<clang::VectorType>())
    return spell(context, vector->getElementType()) + std::to_string(vector->getNumElements());
  if (const auto *enumeration = llvm::dyn_cast_or_null<clang::EnumDecl>(type->getAsTagDecl()))
    return enumeration->isComplete() ? spell(context, enumeration->getIntegerType()) : "int";
  if (type->isRecordType())
    return "struct";
  std::string printed = type.getAsString(context.getPrintingPolicy());
  llvm::StringRef name = printed;
  name.consume_front("signed ");
  bool isUnsigned = name.consume_front("unsigned ");
  return (isUnsigned ? "u" : "") + name.str();
}

/// Declares each kernel again, and a typedef for each fact about a struct.
class CheckWriter {
public:
  explicit CheckWriter(const clang::ASTContext &context) : context(context) {}

  void add(const clang::FunctionDecl &kernel) {
    std::vector<std::string> parameters;
    for (const clang::ParmVarDecl *parameter : kernel.parameters()) {
      parameters.push_back(declare(parameter->getType()));
      if (parameters.back().empty())
        return;
    }
    text += fmt::format("kernel void {}({});\n", kernel.getName().str(),
                        parameters.empty() ? "void" : llvm::join(parameters, ", "));
  }

  std::string text;

private:
  /// Empty for a type that can't be written here, such as a struct without a name.
  std::string declare(QualType type) {
    type = type.getCanonicalType();
    if (type->isPointerType()) {
      std::string pointee = declare(type->getPointeeType());
      return pointee.empty()
                 ? ""
                 : pointee + " " + type->getPointeeType().getQualifiers().getAsString() + " *";
    }
    if (const auto *atomic = type->getAs<clang::AtomicType>())
      return "atomic_" + spell(context, atomic->getValueType());
    if (const clang::TagDecl *tag = type->getAsTagDecl())
      return declareTag(*tag);
    if (type->isBuiltinType())
      return type.getUnqualifiedType().getAsString(context.getPrintingPolicy());
    return type->isExtVectorType() ? spell(context, type) : "";
  }

  std::string declareTag(const clang::TagDecl &tag) {
    const clang::NamedDecl *alias = tag.getTypedefNameForAnonDecl();
    if (!alias && !tag.getIdentifier())
      return "";
    std::string name =
        alias ? alias->getName().str() : (tag.getKindName() + " " + tag.getName()).str();
    if (const auto *record = llvm::dyn_cast_or_null<clang::RecordDecl>(tag.getDefinition());
        record && checked.insert(record).second)
      checkObject("(*(" + name + " *)0)", context.getRecordType(record));
    return name;
  }

  void require(const std::string &condition) {
    text += fmt::format("typedef char __clc_same_arguments_{}[{} ? 1 : -1];\n", count++, condition);
  }

  void checkObject(const std::string &object, QualType type) {
    require(fmt::format("sizeof {} == {}", object, context.getTypeSizeInChars(type).getQuantity()));
    if (const clang::ArrayType *array = context.getAsArrayType(type))
      checkObject(object + "[0]", array->getElementType());
    else if (type->isBuiltinType() || type->isExtVectorType())
      require(
          fmt::format("__builtin_types_compatible_p(__typeof__({}), {})", object, declare(type)));
    else if (const clang::RecordDecl *record = type->getAsRecordDecl())
      checkMembers(object, *record);
  }

  void checkMembers(const std::string &object, const clang::RecordDecl &record) {
    for (const clang::FieldDecl *field : record.fields()) {
      if (!field->getIdentifier() || field->isBitField())
        continue;
      std::string name = field->getName().str();
      require(fmt::format("__builtin_offsetof(__typeof__{}, {}) == {}", "(" + object + ")", name,
                          context.getFieldOffset(field) / 8));
      const clang::RecordDecl *inner =
          context.getBaseElementType(field->getType())->getAsRecordDecl();
      if (!inner || checked.insert(inner).second)
        checkObject(object + "." + name, field->getType());
    }
  }

  const clang::ASTContext &context;
  llvm::SmallPtrSet<const clang::RecordDecl *, 8> checked;
  unsigned count = 0;
};

} // namespace

std::string spellType(const clang::ValueDecl &symbol) {
  const clang::ASTContext &context = symbol.getASTContext();
  const auto *function = llvm::dyn_cast<clang::FunctionDecl>(&symbol);
  if (!function)
    return spell(context, symbol.getType());
  std::vector<std::string> parameters;
  for (const clang::ParmVarDecl *parameter : function->parameters())
    parameters.push_back(spell(context, parameter->getType()));
  return spell(context, function->getReturnType()) + '(' + llvm::join(parameters, ", ") + ')';
}

std::string argumentChecks(llvm::ArrayRef<const clang::FunctionDecl *> kernels) {
  if (kernels.empty() || kernels[0]->getASTContext().getLangOpts().CPlusPlus)
    return "";
  CheckWriter writer(kernels[0]->getASTContext());
  for (const clang::FunctionDecl *kernel : kernels)
    writer.add(*kernel);
  return "#ifdef __CLC_CHECK_ARGUMENTS\n#line 1 \"the arguments that the launchers pass\"\n" +
         writer.text + "#endif\n";
}

} // namespace clc::frontend
