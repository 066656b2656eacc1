// The worker that makes PTX and modules for Vulkan. It is apart from clc-worker so that other
// compiles don't pay for loading LLVM's whole optimiser.

#include "Backend/Lift/Machine.h"
#include "Backend/PTX/Generate.h"
#include "Backend/Vulkan/Generate.h"
#include "Worker/Serve.h"

int main() {
  // The first job is still being compiled to SPIR-V.
  clc::lift::sharedMachine();
  clc::protocol::serve([](const clc::Job &job, const clc::StageCallback &enterStage) {
    return (job.target.vulkan ? clc::vulkan::generate : clc::ptx::generate)(job, enterStage);
  });
}
