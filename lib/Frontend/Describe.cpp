#include "Frontend/Describe.h"

#include "Reflection/Description.h"
#include "Support/BoundsCheck.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/Expr.h>
#include <clang/AST/Mangle.h>
#include <clang/AST/RecordLayout.h>
#include <llvm/ADT/StringExtras.h>

using namespace clang;

namespace clc::frontend {
namespace {

constexpr llvm::StringLiteral specConstantFunction = "__spirv_SpecConstant";
/// CLC_SPEC_CONSTANT passes the id as an enumerator with this before the constant's name.
constexpr llvm::StringLiteral specConstantIdPrefix = "__clc_spec_id_";

bool isPointerLike(QualType type) { return type->isPointerType() || type->isReferenceType(); }

TypeQualifiers qualifiersOf(QualType type) {
  if (!isPointerLike(type))
    return {.isPipe = type->isPipeType()};
  QualType pointee = type->getPointeeType();
  return {.isConst =
              pointee.isConstQualified() || pointee.getAddressSpace() == LangAS::opencl_constant,
          .isRestrict = type.isRestrictQualified(),
          .isVolatile = pointee.isVolatileQualified()};
}

class Describer {
public:
  explicit Describer(ASTContext &context) : context(context), policy(context.getPrintingPolicy()) {
    // The output must not depend on where the source lies.
    policy.AnonymousTagLocations = false;
  }

  void addKernel(const FunctionDecl &function, llvm::StringRef symbol, bool isChecked);
  void addSpecConstantsIn(const Decl &declaration);
  std::vector<std::string> strings() const { return writer.strings(); }

private:
  std::string typeName(QualType type) const;
  std::string baseType(QualType type) const;
  MemberDescription describe(llvm::StringRef name, QualType type);
  MemberDescription describeArgument(const ParmVarDecl &parameter);
  MemberDescription describeField(const FieldDecl &field, std::uint64_t bitOffset);
  std::string layoutOf(const RecordDecl &record);
  std::string attributeText(const Attr &attribute) const;
  void addSpecConstantsIn(const Stmt *body);
  void addSpecConstant(const CallExpr &call);

  ASTContext &context;
  PrintingPolicy policy;
  DescriptionWriter writer;
  llvm::DenseMap<const RecordDecl *, std::string> layouts;
};

/// As clGetKernelArgInfo gives it: with typedefs, without qualifiers, and "uint" for unsigned int.
std::string Describer::typeName(QualType type) const {
  std::string bounds;
  while (const auto *array = dyn_cast<ConstantArrayType>(type.IgnoreParens().getTypePtr())) {
    bounds += '[' + std::to_string(array->getSize().getZExtValue()) + ']';
    type = array->getElementType();
  }
  Qualifiers dropped;
  std::string printed = context.getUnqualifiedArrayType(type, dropped).getAsString(policy);
  llvm::StringRef name = printed;
  for (const char *word : {"signed ", "__read_only ", "__write_only ", "__read_write "})
    name.consume_front(word);
  bool isUnsigned = name.consume_front("unsigned ");
  return (isUnsigned ? "u" : "") + name.str() + bounds;
}

std::string Describer::baseType(QualType type) const {
  type = type.getCanonicalType();
  std::string bounds;
  while (const ArrayType *array = context.getAsArrayType(type)) {
    const auto *sized = dyn_cast<ConstantArrayType>(array);
    bounds += '[' + (sized ? std::to_string(sized->getSize().getZExtValue()) : "") + ']';
    type = array->getElementType();
  }
  if (const auto *atomic = type->getAs<AtomicType>())
    return baseType(atomic->getValueType()) + bounds;
  if (const auto *vector = type->getAs<VectorType>())
    return baseType(vector->getElementType()) + std::to_string(vector->getNumElements()) + bounds;
  if (const auto *enumeration = dyn_cast_or_null<EnumDecl>(type->getAsTagDecl());
      enumeration && enumeration->isComplete())
    return baseType(enumeration->getIntegerType()) + bounds;
  if (type->isRecordType())
    return (type->isUnionType() ? "union" : "struct") + bounds;
  return (isPointerLike(type) ? "pointer" : typeName(type)) + bounds;
}

MemberDescription Describer::describe(llvm::StringRef name, QualType type) {
  MemberDescription member{name.str(), typeName(type), baseType(type)};
  if (type->isIncompleteType() && !type->isIncompleteArrayType())
    return member;
  TypeInfoChars info = context.getTypeInfoInChars(type);
  member.size = info.Width.getQuantity();
  member.alignment = info.Align.getQuantity();
  if (const RecordDecl *record = context.getBaseElementType(type)->getAsRecordDecl())
    member.layout = layoutOf(*record);
  return member;
}

MemberDescription Describer::describeArgument(const ParmVarDecl &parameter) {
  QualType type = parameter.getType();
  if (const auto *pipe = type->getAs<PipeType>())
    return describe(parameter.getName(), pipe->getElementType());
  if (!isPointerLike(type))
    return describe(parameter.getName(), type);
  MemberDescription member = describe(parameter.getName(), type->getPointeeType());
  // Clang leaves the qualifiers in the name of a pointer to an array, so drivers report them.
  if (QualType pointee = type->getPointeeType(); pointee->isArrayType())
    member.typeName = pointee.getUnqualifiedType().getAsString(policy);
  *member.typeName += type->isPointerType() ? '*' : '&';
  return member;
}

MemberDescription Describer::describeField(const FieldDecl &field, std::uint64_t bitOffset) {
  MemberDescription member = describe(field.getName(), field.getType());
  member.offset = bitOffset / 8;
  if (const auto *pointer = dyn_cast<PointerType>(field.getType().getTypePtr()))
    member.typeName = typeName(pointer->getPointeeType()) + '*';
  if (field.isBitField()) {
    // The bytes that hold some of its bits; no plain type reads them.
    std::uint64_t width = field.getBitWidth()->EvaluateKnownConstInt(context).getZExtValue();
    member.size = (bitOffset % 8 + width + 7) / 8;
    *member.typeName += ':' + std::to_string(width);
    member.baseType.reset();
  }
  return member;
}

std::string Describer::layoutOf(const RecordDecl &record) {
  if (auto known = layouts.find(&record); known != layouts.end())
    return known->second;
  const ASTRecordLayout &layout = context.getASTRecordLayout(&record);
  MemberDescriptions members;
  if (const auto *derived = dyn_cast<CXXRecordDecl>(&record)) {
    for (const CXXBaseSpecifier &base : derived->bases()) {
      const CXXRecordDecl *baseClass = base.getType()->getAsCXXRecordDecl();
      if (base.isVirtual() || baseClass->isEmpty())
        continue;
      members.push_back(describe("", base.getType()));
      members.back().offset = layout.getBaseClassOffset(baseClass).getQuantity();
    }
  }
  for (const FieldDecl *field : record.fields())
    members.push_back(describeField(*field, layout.getFieldOffset(field->getFieldIndex())));
  return layouts[&record] = writer.addLayout(members);
}

/// Empty for an attribute that is not one of a kernel's.
std::string Describer::attributeText(const Attr &attribute) const {
  // From Clang 21 on, a dimension is an expression.
  auto number = [&](auto dimension) {
    if constexpr (std::is_pointer_v<decltype(dimension)>)
      return std::to_string(dimension->EvaluateKnownConstInt(context).getZExtValue());
    else
      return std::to_string(dimension);
  };
  auto sizes = [&](const auto *size) {
    return number(size->getXDim()) + ',' + number(size->getYDim()) + ',' + number(size->getZDim());
  };
  std::string arguments;
  if (const auto *required = dyn_cast<ReqdWorkGroupSizeAttr>(&attribute))
    arguments = sizes(required);
  else if (const auto *hinted = dyn_cast<WorkGroupSizeHintAttr>(&attribute))
    arguments = sizes(hinted);
  else if (const auto *vector = dyn_cast<VecTypeHintAttr>(&attribute))
    arguments = baseType(vector->getTypeHint());
  else if (const auto *subGroup = dyn_cast<OpenCLIntelReqdSubGroupSizeAttr>(&attribute))
    arguments = number(subGroup->getSubGroupSize());
  else
    return "";
  return attribute.getSpelling() + ('(' + arguments + ')');
}

void Describer::addKernel(const FunctionDecl &function, llvm::StringRef symbol, bool isChecked) {
  KernelDescription kernel;
  std::vector<TypeQualifiers> qualifiers;
  for (const ParmVarDecl *parameter : function.parameters()) {
    kernel.args.push_back(describeArgument(*parameter));
    qualifiers.push_back(qualifiersOf(parameter->getType()));
  }
  if (isChecked) {
    kernel.args.push_back(
        {bounds::argumentName, "ulong*", "ulong", 0, sizeof(std::uint64_t), sizeof(std::uint64_t)});
    qualifiers.emplace_back();
  }

  std::vector<std::string> attributes;
  for (const Attr *attribute : function.attrs())
    if (std::string text = attributeText(*attribute);
        !text.empty() && !llvm::is_contained(attributes, text))
      attributes.push_back(std::move(text));
  kernel.attributes = llvm::join(attributes, " ");
  if (const auto *hint = function.getAttr<VecTypeHintAttr>())
    kernel.vecTypeHint = baseType(hint->getTypeHint());
  writer.addKernel(symbol, kernel, qualifiers);
}

void Describer::addSpecConstantsIn(const Decl &declaration) {
  if (const auto *pattern = dyn_cast<FunctionTemplateDecl>(&declaration)) {
    for (const FunctionDecl *instance : pattern->specializations())
      addSpecConstantsIn(*instance);
  } else if (const auto *classPattern = dyn_cast<ClassTemplateDecl>(&declaration)) {
    for (const Decl *instance : classPattern->specializations())
      addSpecConstantsIn(*instance);
  } else if (const auto *function = dyn_cast<FunctionDecl>(&declaration)) {
    if (function->doesThisDeclarationHaveABody() && !function->isTemplated())
      addSpecConstantsIn(function->getBody());
  } else if (const auto *scope = dyn_cast<DeclContext>(&declaration)) {
    for (const Decl *inner : scope->noload_decls())
      addSpecConstantsIn(*inner);
  }
}

void Describer::addSpecConstantsIn(const Stmt *body) {
  for (std::vector pending = {body}; !pending.empty();) {
    const Stmt *statement = pending.back();
    pending.pop_back();
    if (!statement)
      continue;
    if (const auto *call = dyn_cast<CallExpr>(statement))
      addSpecConstant(*call);
    if (const auto *block = dyn_cast<BlockExpr>(statement))
      pending.push_back(block->getBody());
    pending.insert(pending.end(), statement->child_begin(), statement->child_end());
  }
}

void Describer::addSpecConstant(const CallExpr &call) {
  const FunctionDecl *callee = call.getDirectCallee();
  Expr::EvalResult id;
  if (!callee || !callee->getIdentifier() || callee->getName() != specConstantFunction ||
      call.getNumArgs() != 2 || call.isInstantiationDependent() ||
      !call.getArg(0)->EvaluateAsInt(id, context))
    return;
  SpecConstantDescription constant{static_cast<std::uint32_t>(id.Val.getInt().getZExtValue()),
                                   baseType(call.getType())};
  if (const auto *reference = dyn_cast<DeclRefExpr>(call.getArg(0)->IgnoreParenCasts())) {
    llvm::StringRef name = reference->getDecl()->getName();
    if (name.consume_front(specConstantIdPrefix))
      constant.name = name.str();
  }
  writer.addSpecConstant(constant);
}

} // namespace

std::vector<std::string> describeProgram(ASTContext &context,
                                         llvm::ArrayRef<const FunctionDecl *> kernels,
                                         bool areChecked) {
  Describer describer(context);
  ASTNameGenerator symbols(context);
  for (const FunctionDecl *kernel : kernels)
    describer.addKernel(*kernel, symbols.getName(kernel), areChecked);
  // Few programs mention the function, and the others don't pay for a walk of their bodies.
  if (context.Idents.find(specConstantFunction) != context.Idents.end())
    describer.addSpecConstantsIn(*context.getTranslationUnitDecl());
  return describer.strings();
}

} // namespace clc::frontend
