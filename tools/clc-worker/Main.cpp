// The process in which LLVM lives, so that the tools start quickly and survive its crashes.

#include "Pipeline/Pipeline.h"
#include "Worker/Serve.h"

int main() { clc::protocol::serve(clc::runPipeline); }
