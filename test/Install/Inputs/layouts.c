// ABI 1 on 64-bit systems. A new member may only take the place of reserved words.

#include <clc-tools/runtime.h>

#define AT(type, member, offset) _Static_assert(offsetof(type, member) == (offset), #member)
#define SIZE(type, size) _Static_assert(sizeof(type) == (size), #type)

SIZE(clc_error, 256);
SIZE(clc_strings, 12);
SIZE(clc_fields, 12);
SIZE(clc_field, 96);
AT(clc_field, fields, 48);
SIZE(clc_module, 176);
AT(clc_module, imports, 100);
SIZE(clc_source, 56);
AT(clc_source, size, 16);
SIZE(clc_device_build, 120);
SIZE(clc_baked_binary, 112);
SIZE(clc_kernel, 192);
AT(clc_kernel, globals, 112);
SIZE(clc_argument, 136);
AT(clc_argument, fields, 88);
SIZE(clc_constant, 80);
AT(clc_constant, default_bits, 40);

_Static_assert(CLC_OPENCL_ERROR == 13 && CLC_ARGUMENT_QUEUE == 6 && CLC_ADDRESS_LOCAL == 3 &&
                   CLC_ACCESS_READ_WRITE == 3 && CLC_ORIGIN_PTX == 3 && CLC_BINARY_BAKED == 2,
               "new enumerators go at the end");
