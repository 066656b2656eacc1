// The worker that makes PTX and modules for Vulkan. It is apart from clc-worker so that other
// compiles don't pay for loading a code generator.

#include "Backend/PTX/Generate.h"
#include "Backend/Vulkan/Generate.h"
#include "Worker/Serve.h"

int main() {
  clc::protocol::serve([](const clc::Job &job, const clc::StageCallback &enterStage) {
    return (job.target.vulkan ? clc::vulkan::generate : clc::ptx::generate)(job, enterStage);
  });
}
