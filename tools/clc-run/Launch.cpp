#include "Launch.h"

#include "Common/Streams.h"
#include "Support/Identity.h"
#include "Support/Limits.h"
#include "Support/Subprocess.h"
#include "Support/Text.h"
#include "layer/protocol/Protocol.h"

#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

namespace clc::tool {
namespace {

namespace fs = std::filesystem;

constexpr const char *layersVariable = "OPENCL_LAYERS";

/// The path of the system's loader if it knows nothing of layers; asking it would load every
/// driver.
std::string loaderWithoutLayers() {
  void *loader = dlopen("libOpenCL.so.1", RTLD_LAZY);
  link_map *file = nullptr;
  if (!loader || dlinfo(loader, RTLD_DI_LINKMAP, static_cast<void *>(&file)) != 0)
    return "";
  Result<std::string> bytes = readFile(file->l_name, limits::moduleSize);
  return bytes && bytes->find(layersVariable) == std::string::npos ? file->l_name : "";
}

} // namespace

Status selectLayer(bool isNeeded) {
  fs::path tools = fs::path(ownFile()).parent_path();
  std::string layer;
  // The build tree, and then the installed one.
  for (const char *folder : {"../libexec/clc-tools", CLC_LAYER_FOLDER})
    if (!fs::exists(layer))
      layer = (tools / folder / "libclc-layer.so").lexically_normal();
  if (!fs::exists(layer))
    return inputError(layer, "the layer is missing; install clc-tools again");
  if (layer.find(':') != layer.npos)
    return inputError(layer, "the loader can't take a layer with a ':' in its path");

  const char *others = std::getenv(layersVariable);
  std::string layers = others ? others : "";
  if (std::ranges::count(split(layers, ":"), layer) == 0)
    layers = layers.empty() ? layer : layer + ":" + layers;
  setenv(layersVariable, layers.c_str(), /*overwrite=*/1);
  setenv(layer::toolsVariable, tools.c_str(), /*overwrite=*/1);

  std::string loader = loaderWithoutLayers();
  if (loader.empty())
    return ok();
  std::string problem = "this OpenCL loader has no layers, so the driver does every build; "
                        "ocl-icd has them from 2.3";
  return isNeeded ? Status(inputError(loader, problem)) : ok({warning(loader, problem)});
}

void become(const Arguments &command) {
  execvp(command[0].c_str(), argumentPointers(command).data());
  int error = errno;
  printDiagnostics("clc-run", {inputError(command[0], "cannot run it: " + describeError(error))});
  _exit(error == ENOENT ? 127 : 126);
}

} // namespace clc::tool
