// The worker that makes PTX. It is apart from clc-worker so that other compiles don't pay for
// loading a code generator.

#include "Backend/PTX/Generate.h"
#include "Worker/Serve.h"

int main() { clc::protocol::serve(clc::ptx::generate); }
