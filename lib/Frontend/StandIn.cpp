#include "Frontend/StandIn.h"

#include "Frontend/Assembly.h"

#include <clang/AST/ASTContext.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Lookup.h>
#include <clang/Sema/Sema.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

namespace clc::frontend {
namespace {

/// Names and encoded types.
constexpr std::pair<std::string_view, const char *> amdBuiltins[] = {
#define BUILTIN(name, type, ...) {#name, type},
#define TARGET_BUILTIN(name, type, ...) {#name, type},
#include <clang/Basic/BuiltinsAMDGPU.def>
};

/// How the names of extensions and of their functions start.
constexpr std::pair<std::string_view, std::string_view> functionPrefixes[] = {
    {"cl_amd_popcnt", "popcnt"},
    {"cl_arm_", "arm_"},
    {"cl_img_", "img_"},
    {"cl_intel_", "intel_"},
    {"cl_khr_async_work_group_copy_fence", "async_work_group_copy_fence"},
    {"cl_khr_extended_async_copies", "async_work_group_copy_"},
    {"cl_qcom_", "qcom_"}};

/// Programs declare these themselves, and find them in the driver's libraries.
constexpr std::string_view libraryPrefixes[] = {"__nv_",   "__nvvm_",      "__ockl_",
                                                "__ocml_", "llvm.amdgcn.", "llvm.nvvm."};

bool isForQualcomm(const FeatureSet &features) {
  return llvm::any_of(features,
                      [](const std::string &name) { return name.starts_with("cl_qcom_"); });
}

/// Null unless the name is that of one of Qualcomm's vectors of 32.
clang::QualType wideVectorNamed(std::string_view name, const clang::ASTContext &ast) {
  if (name != "float32" && name != "half32")
    return {};
  return ast.getExtVectorType(name == "half32" ? ast.HalfTy : ast.FloatTy, 32);
}

/// Declares each name of the driver when a look-up finds nothing: a function with any parameters, a
/// constant without its value, or a type.
class DriverBuiltins final : public clang::ExternalSemaSource {
public:
  DriverBuiltins(clang::Sema &sema, const FeatureSet &features)
      : sema(sema), ast(sema.getASTContext()), features(features) {}

  bool LookupUnqualified(clang::LookupResult &found, clang::Scope *) override {
    const clang::IdentifierInfo *name = found.getLookupName().getAsIdentifierInfo();
    if (!name || found.isForRedeclaration() ||
        found.getLookupKind() != clang::Sema::LookupOrdinaryName)
      return false;
    clang::NamedDecl *declaration = declared.lookup(name);
    if (!declaration)
      declaration =
          isDrivers(name->getName()) ? declare(found, resultOf(name->getName(), found.getNameLoc()))
          : isForQualcomm(features)  ? declareQualcomms(name->getName(), found.getNameLoc())
                                     : nullptr;
    if (!declaration)
      return false;
    found.addDecl(declared[name] = declaration);
    return true;
  }

private:
  void warnUnchecked(std::string_view name, clang::SourceLocation place) const {
    clang::DiagnosticsEngine &engine = sema.getDiagnostics();
    engine.Report(place, engine.getCustomDiagID(clang::DiagnosticsEngine::Warning,
                                                "'%0' is left to the device's driver, unchecked"))
        << llvm::StringRef(name);
  }

  /// Null unless it is one of their types or constants.
  clang::NamedDecl *declareQualcomms(std::string_view name, clang::SourceLocation place) const {
    clang::IdentifierInfo *identifier = &ast.Idents.get(name);
    clang::TranslationUnitDecl *unit = ast.getTranslationUnitDecl();
    clang::NamedDecl *made = nullptr;
    if (clang::QualType type = wideVectorNamed(name, ast); !type.isNull()) {
      made = clang::TypedefDecl::Create(ast, unit, place, place, identifier,
                                        ast.getTrivialTypeSourceInfo(type));
    } else if (name.starts_with("QCOM_CLK_") ||
               (name.starts_with("CLK_") && name.ends_with("_QCOM"))) {
      clang::EnumDecl *owner =
          clang::EnumDecl::Create(ast, unit, place, place, nullptr, nullptr, false, false, false);
      owner->startDefinition();
      made = clang::EnumConstantDecl::Create(ast, owner, place, identifier, ast.IntTy, nullptr,
                                             ast.MakeIntValue(declared.size(), ast.IntTy));
      owner->addDecl(made);
      owner->completeDefinition(ast.IntTy, ast.IntTy, 31, 0);
    }
    if (made)
      warnUnchecked(name, place);
    return made;
  }

  bool isDrivers(std::string_view name) const {
    if (name.starts_with("__builtin_amdgcn_"))
      return sema.getPreprocessor().isMacroDefined("__AMDGCN__");
    return llvm::any_of(functionPrefixes, [&](const auto &prefixes) {
      return name.starts_with(prefixes.second) &&
             llvm::any_of(features, [&](const std::string &extension) {
               return extension.starts_with(prefixes.first) && hasUndeclaredFunctions(extension);
             });
    });
  }

  clang::QualType resultOf(std::string_view name, clang::SourceLocation place) const {
    for (auto [builtin, type] : amdBuiltins)
      if (builtin == name) {
        auto error = clang::ASTContext::GE_None;
        bool isConstant = false;
        clang::QualType result =
            ast.DecodeTypeStr(type, ast, error, isConstant, /*AllowTypeModifiers=*/true);
        // These lead to the launch's parameters, in an address space that only that target has.
        if (result->isPointerType())
          return ast.getPointerType(
              ast.getAddrSpaceQualType(ast.VoidTy, clang::LangAS::opencl_constant));
        return result;
      }
    warnUnchecked(name, place);
    if (name.starts_with("async_work_group_copy_"))
      return ast.OCLEventTy;
    // A scalar converts to most types.
    return llvm::StringRef(name).contains("_imagef") ? ast.getExtVectorType(ast.FloatTy, 4)
                                                     : ast.UnsignedIntTy;
  }

  clang::FunctionDecl *declare(const clang::LookupResult &found, clang::QualType result) const {
    clang::FunctionProtoType::ExtProtoInfo anyParameters;
    anyParameters.Variadic = true;
    auto *function = clang::FunctionDecl::Create(
        ast, ast.getTranslationUnitDecl(), found.getNameLoc(), found.getNameLoc(),
        found.getLookupName(), ast.getFunctionType(result, {}, anyParameters), nullptr,
        clang::SC_Extern);
    function->setImplicit();
    return function;
  }

  clang::Sema &sema;
  clang::ASTContext &ast;
  const FeatureSet &features;
  llvm::DenseMap<const clang::IdentifierInfo *, clang::NamedDecl *> declared;
};

clang::Stmt *inputsOf(clang::AsmStmt &assembly, const clang::ASTContext &ast) {
  clang::Expr *all = nullptr;
  for (clang::Expr *input : assembly.inputs())
    all = !all ? input
               : clang::BinaryOperator::Create(ast, all, input, clang::BO_Comma, input->getType(),
                                               input->getValueKind(), input->getObjectKind(),
                                               input->getExprLoc(), {});
  if (all)
    return all;
  return new (ast) clang::NullStmt(assembly.getAsmLoc());
}

bool isDriverFunction(const llvm::Function &function) {
  std::string_view name = function.getName();
  return function.isDeclaration() &&
         ((function.isVarArg() && function.arg_empty()) ||
          llvm::any_of(libraryPrefixes, [&](auto prefix) { return name.starts_with(prefix); }));
}

} // namespace

llvm::IntrusiveRefCntPtr<clang::ExternalSemaSource> admitDriverDialect(clang::Sema &sema,
                                                                       const Job &job) {
  admitGpuRegisters(sema);
  auto source = llvm::makeIntrusiveRefCnt<DriverBuiltins>(sema, job.target.features);
  sema.addExternalSource(source.get());
  return source;
}

TokenWatcher admitWideVectors(clang::Sema &sema, const Job &job, TokenWatcher next) {
  if (!isForQualcomm(job.target.features))
    return next;
  return [&ast = sema.getASTContext(), next = std::move(next), hasWideVectors = false,
          followsPeriod = false](const clang::Token &token) mutable {
    if (next)
      next(token);
    bool isMember = std::exchange(followsPeriod, token.is(clang::tok::period));
    if (token.isNot(clang::tok::identifier))
      return;
    std::string_view name = token.getIdentifierInfo()->getName();
    hasWideVectors |= !wideVectorNamed(name, ast).isNull();
    // The watcher is shown the very token that the parser gets.
    if (hasWideVectors && isMember && name.size() == 2 && name[0] == 's' && name[1] >= 'g' &&
        name[1] <= 'v')
      const_cast<clang::Token &>(token).setIdentifierInfo(&ast.Idents.get("s0"));
  };
}

void removeAssembly(llvm::ArrayRef<clang::Decl *> declarations) {
  replaceEachAssembly(declarations, inputsOf);
}

void removeDriverCalls(llvm::Module &module) {
  for (llvm::Function &function : llvm::make_early_inc_range(module)) {
    if (!isDriverFunction(function))
      continue;
    for (llvm::User *user : llvm::make_early_inc_range(function.users()))
      if (auto *call = llvm::dyn_cast<llvm::CallInst>(user)) {
        if (!call->use_empty())
          call->replaceAllUsesWith(llvm::Constant::getNullValue(call->getType()));
        call->eraseFromParent();
      }
    if (function.use_empty())
      function.eraseFromParent();
  }
}

} // namespace clc::frontend
