cmake_minimum_required(VERSION 3.22)
project(options NONE)
find_package(clc-tools REQUIRED)

# Two libraries that share a third, whose source and header are generated.
add_custom_command(OUTPUT base.h COMMAND echo "int base(void) { return 1; }" > base.h VERBATIM)
add_custom_command(OUTPUT base.cl COMMAND echo "#include \"base.h\"" > base.cl VERBATIM)
clc_add_kernels(base LIBRARY SOURCES base.cl base.h DEFINITIONS N)
clc_add_kernels(left LIBRARY SOURCES side.cl DEFINITIONS SIDE=left LIBRARIES base)
clc_add_kernels(right LIBRARY SOURCES side.cl OPTIONS -DSIDE=right LIBRARIES base)

clc_add_kernels(variants SOURCES typed.cl LIBRARIES left right EMBED_SOURCE OPTIONS --tag v1
                VARIANTS f32=-DT=float "i64=-DT=long -cl-mad-enable")
clc_add_kernels(plain SOURCES typed.cl $<$<CONFIG:Debug>:debug.cl> LIBRARIES left right
                DEFINITIONS T=$<IF:$<CONFIG:Debug>,char,short> "$<$<CONFIG:Debug>:A;B>"
                OPTIONS --spirv-version=1.2 OUTPUT modules/plain.spv)
clc_add_kernels(small SOURCES typed.cl LIBRARIES left right DEFINITIONS T=int DEVICE device.json:0)

# Options for the link that generator expressions give.
clc_add_kernels(tagged SOURCES debug.cl ./debug.cl "" LIBRARIES "" DEFINITIONS A B
                OPTIONS -cl-ext=+cl_khr_fp16,-cl_khr_fp64 "$<$<CONFIG:Release>:--tag;final>")
clc_add_kernels(bundled SOURCES debug.cl DEFINITIONS A B VARIANTS a= b=
                LINK_OPTIONS --tag $<CONFIG>)

get_target_property(output plain CLC_OUTPUT)
install(FILES "${output}" DESTINATION share)
