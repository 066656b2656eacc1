#include "Frontend/Symbols.h"

#include "Frontend/BuiltinHeaders.h"
#include "Frontend/Compat.h"
#include "Frontend/FileSystem.h"
#include "Frontend/Signatures.h"
#include "Frontend/SourceProgram.h"
#include "SPIRV/ReservedNames.h"
#include "Transforms/Kernel.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/IR/Module.h>

namespace clc::frontend {
namespace {

bool takesUserType(const clang::FunctionDecl &function) {
  return llvm::any_of(function.parameters(), [](const clang::ParmVarDecl *parameter) {
    const clang::Type *type = parameter->getType().getTypePtr();
    return type->isReferenceType() || type->getPointeeOrArrayElementType()->isRecordType();
  });
}

/// Programs may declare a builtin themselves, as headers shared between compilers do.
bool redeclaresBuiltin(const clang::FunctionDecl &function) {
  if (!function.getIdentifier() ||
      !function.getDeclContext()->getRedeclContext()->isTranslationUnit())
    return false;
  std::string name = function.getName().str();
  if (name.starts_with("__spirv_") || name == "printf")
    return true;
  bool isMangled = function.hasAttr<clang::OverloadableAttr>() ||
                   function.getLanguageLinkage() == clang::CXXLanguageLinkage;
  return isMangled && !takesUserType(function) &&
         builtinHeader("opencl-c.h")->find(" " + name + "(") != std::string_view::npos;
}

bool isBuiltin(const clang::NamedDecl &declaration) {
  const clang::SourceManager &sources = declaration.getASTContext().getSourceManager();
  const auto *function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
  if (!function)
    return declaration.getNameAsString().starts_with("__spirv_");
  if (function->getFirstDecl()->isImplicit())
    return true;
  std::string_view file = sources.getFilename(sources.getExpansionLoc(function->getLocation()));
  return file.starts_with(builtinFolder) || redeclaresBuiltin(*function);
}

/// Whether every file that uses this variable must see the same one.
bool hasSharedState(const llvm::GlobalValue &symbol) {
  const auto *variable = llvm::dyn_cast<llvm::GlobalVariable>(&symbol);
  return variable && !variable->isConstant();
}

void renamePrintf(llvm::GlobalObject &mangled) {
  if (llvm::Function *plain = mangled.getParent()->getFunction("printf"))
    mangled.replaceAllUsesWith(plain);
  else
    mangled.setName("printf");
}

} // namespace

bool isKernel(const clang::FunctionDecl &function) {
  return function.hasAttr<compat::KernelAttr>();
}

std::vector<const clang::FunctionDecl *> definedFunctions(const clang::DeclContext &scope) {
  std::vector<const clang::FunctionDecl *> functions;
  for (const clang::Decl *declaration : scope.noload_decls()) {
    const auto *function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration))
      llvm::append_range(functions, definedFunctions(*llvm::cast<clang::DeclContext>(declaration)));
    else if (function && function->doesThisDeclarationHaveABody())
      functions.push_back(function);
  }
  return functions;
}

void limitLinkage(clang::FunctionDecl &function, bool wholeProgram) {
  clang::ASTContext &context = function.getASTContext();
  if (isKernel(function) || context.getLangOpts().CPlusPlus)
    return;
  // C's plain `inline` promises a definition in some other file, which kernels never provide.
  if (wholeProgram || context.GetGVALinkageForFunction(&function) == clang::GVA_AvailableExternally)
    for (clang::FunctionDecl *declaration : function.redecls())
      declaration->addAttr(clang::InternalLinkageAttr::CreateImplicit(context));
}

bool isImport(const llvm::GlobalValue &symbol, const SourceProgram &source) {
  if (!symbol.isDeclaration())
    return false;
  const clang::NamedDecl *declaration = source.declarationOf(symbol);
  return declaration && !isBuiltin(*declaration);
}

std::vector<std::string> prepareSymbols(llvm::Module &module, const SourceProgram &source,
                                        bool wholeProgram) {
  // SPIR-V has no aliases, and no tables of what is used or annotated.
  for (llvm::GlobalAlias &alias : llvm::make_early_inc_range(module.aliases())) {
    alias.replaceAllUsesWith(alias.getAliasee());
    alias.eraseFromParent();
  }
  for (const char *name : {"llvm.used", "llvm.compiler.used", "llvm.global.annotations"})
    if (llvm::GlobalVariable *table = module.getNamedGlobal(name))
      table->eraseFromParent();

  std::vector<std::string> strings;
  for (llvm::GlobalObject &symbol : module.global_objects()) {
    std::string name = symbol.getName().str();
    if (name.starts_with("llvm."))
      continue;
    symbol.setComdat(nullptr);
    // C++ mangles the builtin, and the translator knows only its plain name.
    if (name.starts_with("_Z6printf") && symbol.isDeclaration() && !isImport(symbol, source))
      renamePrintf(symbol);

    bool isRepeatable = symbol.isWeakForLinker() || symbol.hasAvailableExternallyLinkage();
    // An explicit instantiation of a template is there for other files to use.
    bool isOffered = !isRepeatable || symbol.hasWeakLinkage() || hasSharedState(symbol);
    if (!symbol.isDeclaration() && !transforms::isKernel(symbol) && (wholeProgram || !isOffered)) {
      symbol.setLinkage(llvm::GlobalValue::InternalLinkage);
    } else if (isRepeatable) {
      // The optimiser must not look into a weak symbol, as the link may bring another.
      bool isWeak = (symbol.hasWeakAnyLinkage() || symbol.hasExternalWeakLinkage()) &&
                    !transforms::isKernel(symbol);
      if (!isWeak)
        symbol.setLinkage(llvm::GlobalValue::ExternalLinkage);
      if (!symbol.isDeclaration() && (isWeak || llvm::isa<llvm::GlobalVariable>(symbol)))
        strings.push_back(std::string(spirv::linkOncePrefix) + name);
    }
    if (!wholeProgram && !symbol.hasLocalLinkage())
      if (const auto *declared =
              llvm::dyn_cast_or_null<clang::ValueDecl>(source.declarationOf(symbol));
          declared && (!symbol.isDeclaration() || isImport(symbol, source)))
        strings.push_back(std::string(spirv::symbolTypePrefix) + name + ' ' + spellType(*declared));

    if (llvm::isa<llvm::Function>(symbol) && !transforms::isKernel(symbol) &&
        (name.starts_with("_Z") || name == "printf") &&
        (!symbol.isDeclaration() || isImport(symbol, source)))
      symbol.setName(std::string(spirv::hiddenNamePrefix) + name);
  }
  return strings;
}

} // namespace clc::frontend
