clc_add_program(clc-worker Main.cpp USES clcFrontend clcProtocol FOLDER libexec/clc-tools)
clc_link_toolchain(clc-worker)
