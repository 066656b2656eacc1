clc_add_library(clcDriver
  Compile.cpp
  Compiler.cpp
  Embed/Source.cpp
  Inspect.cpp
  Link.cpp
  Pack.cpp
  Session.cpp
  SourceText.cpp
  USES clcCache clcContainer clcSpirv clcSpirvLink clcSpirvReflect clcWorker)
