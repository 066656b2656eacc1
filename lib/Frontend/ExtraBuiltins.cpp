#include "Frontend/ExtraBuiltins.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Lookup.h>
#include <clang/Sema/Sema.h>

namespace clc::frontend {
namespace {

using Types = llvm::SmallVector<clang::QualType>;

class ExtraBuiltins final : public clang::ExternalSemaSource {
public:
  explicit ExtraBuiltins(clang::Sema &sema) : sema(sema), ast(sema.getASTContext()) {}

  bool LookupUnqualified(clang::LookupResult &found, clang::Scope *) override {
    const clang::IdentifierInfo *name = found.getLookupName().getAsIdentifierInfo();
    if (!name || found.isForRedeclaration() ||
        found.getLookupKind() != clang::Sema::LookupOrdinaryName)
      return false;
    if (clang::QualType time = typeOfClock(name->getName()); !time.isNull())
      declare(found, time, {});
    for (clang::QualType type : typesOfCollective(name->getName()))
      declare(found, type, type);
    found.resolveKind();
    return !found.empty();
  }

private:
  bool has(const llvm::Twine &macro) const {
    return sema.getPreprocessor().isMacroDefined(macro.str());
  }

  /// cl_khr_kernel_clock
  clang::QualType typeOfClock(llvm::StringRef name) const {
    if (!name.consume_front("clock_read_"))
      return {};
    bool isInHalves = name.consume_front("hilo_");
    if (!has("__opencl_c_kernel_clock_scope_" + name))
      return {};
    return isInHalves ? ast.getExtVectorType(ast.UnsignedIntTy, 2) : ast.UnsignedLongTy;
  }

  /// cl_khr_work_group_uniform_arithmetic
  Types typesOfCollective(llvm::StringRef name) const {
    if (!(name.consume_front("work_group_reduce_") ||
          name.consume_front("work_group_scan_inclusive_") ||
          name.consume_front("work_group_scan_exclusive_")) ||
        !has("cl_khr_work_group_uniform_arithmetic"))
      return {};
    Types types = {ast.IntTy, ast.UnsignedIntTy, ast.LongTy, ast.UnsignedLongTy};
    if (name == "mul") {
      types.push_back(ast.FloatTy);
      if (has("cl_khr_fp64"))
        types.push_back(ast.DoubleTy);
      if (has("cl_khr_fp16"))
        types.push_back(ast.HalfTy);
      return types;
    }
    if (name.consume_front("logical_"))
      types = {ast.IntTy};
    return name == "and" || name == "or" || name == "xor" ? types : Types();
  }

  void declare(clang::LookupResult &found, clang::QualType result,
               llvm::ArrayRef<clang::QualType> parameters) const {
    clang::SourceLocation place = found.getNameLoc();
    clang::FunctionProtoType::ExtProtoInfo convention(
        ast.getDefaultCallingConvention(/*IsVariadic=*/false, /*IsCXXMethod=*/false));
    auto *function = clang::FunctionDecl::Create(
        ast, ast.getTranslationUnitDecl(), place, place, found.getLookupName(),
        ast.getFunctionType(result, parameters, convention), nullptr, clang::SC_Extern);
    llvm::SmallVector<clang::ParmVarDecl *, 1> declared;
    for (clang::QualType type : parameters) {
      declared.push_back(clang::ParmVarDecl::Create(ast, function, {}, {}, nullptr, type, nullptr,
                                                    clang::SC_None, nullptr));
      declared.back()->setScopeInfo(0, declared.size() - 1);
    }
    function->setParams(declared);
    function->setImplicit();
    function->addAttr(clang::ConvergentAttr::CreateImplicit(ast));
    if (!ast.getLangOpts().CPlusPlus)
      function->addAttr(clang::OverloadableAttr::CreateImplicit(ast));
    found.addDecl(function);
  }

  clang::Sema &sema;
  clang::ASTContext &ast;
};

} // namespace

llvm::IntrusiveRefCntPtr<clang::ExternalSemaSource> offerExtraBuiltins(clang::Sema &sema) {
  auto source = llvm::makeIntrusiveRefCnt<ExtraBuiltins>(sema);
  sema.addExternalSource(source.get());
  return source;
}

} // namespace clc::frontend
