// The process in which LLVM lives, so that the tools start quickly and survive its crashes.

#include "Frontend/Frontend.h"
#include "Protocol/Serve.h"

int main() { clc::protocol::serve(clc::frontend::compile); }
