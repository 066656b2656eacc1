clc_add_program(clc-reflect
  Input.cpp
  Main.cpp
  USES clcBindings clcContainer clcSpirvReflect clcToolCommon)

install(FILES "${PROJECT_SOURCE_DIR}/lib/Reflection/reflection.schema.json"
        DESTINATION "${CMAKE_INSTALL_DATADIR}/clc-tools")
