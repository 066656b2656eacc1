// What a file seems to be, for telling a user who gave one kind where another belongs.

#ifndef CLC_SUPPORT_FILEKIND_H
#define CLC_SUPPORT_FILEKIND_H

#include <string_view>

namespace clc {

enum class FileKind { Empty, SpirvAssembly, LlvmBitcode, LlvmAssembly, Binary, Text };

/// Modules and containers are binary files here; their own readers know their magic numbers.
FileKind kindOfFile(std::string_view bytes);

} // namespace clc

#endif
