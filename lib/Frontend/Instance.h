// One run of Clang on the source of a job.

#ifndef CLC_FRONTEND_INSTANCE_H
#define CLC_FRONTEND_INSTANCE_H

#include "Frontend/FileSystem.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>

namespace clc::frontend {

class Instance {
public:
  /// Clang's messages are appended to `diagnostics`, which must outlive this.
  Instance(const Job &job, const Files &files, Diagnostics &diagnostics);
  Instance(const Instance &) = delete;
  Instance &operator=(const Instance &) = delete;
  ~Instance();

  /// Returns false if the action could not begin. Otherwise the preprocessor, and any AST, last as
  /// long as this does.
  bool run(std::unique_ptr<clang::FrontendAction> action);

  clang::CompilerInstance compiler;

private:
  bool hasOptions = false;
  std::unique_ptr<clang::FrontendAction> begun;
};

} // namespace clc::frontend

#endif
