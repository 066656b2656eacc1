#include "Loader.h"

clc_status clc_load_opencl(clc_error *error) { return clc_open_loader(error); }
