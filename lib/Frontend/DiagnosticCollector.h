// Turns Clang's diagnostics into ours.

#ifndef CLC_FRONTEND_DIAGNOSTICCOLLECTOR_H
#define CLC_FRONTEND_DIAGNOSTICCOLLECTOR_H

#include "clc-tools/diagnostics.hpp"

#include <memory>

namespace clang {
class DiagnosticConsumer;
class DiagnosticOptions;
} // namespace clang

namespace clc::frontend {

/// Appends to `diagnostics`, which must outlive it, as must `options`.
std::unique_ptr<clang::DiagnosticConsumer>
createDiagnosticCollector(clang::DiagnosticOptions &options, Diagnostics &diagnostics);

} // namespace clc::frontend

#endif
