// Puts the interpreter behind the tests' OpenCL interface.

#include "Icd/Driver.h"

#include "Launch.h"

namespace interpreter {
namespace {

struct GlobalMemory : icd::Memory {
  explicit GlobalMemory(std::size_t size) : block(Space::Global, size, 256) { bytes = block.bytes; }

  Block block;
};

icd::Kind kindOf(const Parameter &parameter) {
  return !parameter.pointee                   ? icd::Kind::Value
         : parameter.pointee == Space::Shared ? icd::Kind::Local
                                              : icd::Kind::Buffer;
}

class BuiltProgram : public icd::Program {
public:
  explicit BuiltProgram(const std::string &text) : program(text) {}

  std::optional<icd::Kernel> find(const std::string &name) override {
    auto found = program.functions.find(name);
    if (found == program.functions.end() || !found->second.isKernel)
      return std::nullopt;
    icd::Kernel kernel{name, {}, found->second.requiredGroupSize};
    for (const Parameter &parameter : found->second.parameters)
      kernel.parameters.push_back({kindOf(parameter), parameter.size});
    return kernel;
  }

  cl_int launch(const std::string &name, const std::vector<icd::Argument> &given,
                const icd::Range &asked) override {
    const Function &kernel = program.functions.at(name);
    const Triple &required = kernel.requiredGroupSize;
    const Triple &local = asked.local[0] ? asked.local : required;
    Range range{asked.dimensions, asked.offset};
    for (unsigned i = 0; i < asked.dimensions; ++i) {
      std::size_t &size = range.groupSize[i] = local[0] ? local[i] : i == 0 ? 256 : 1;
      while (!local[0] && asked.global[i] % size != 0)
        --size;
      if (asked.global[i] % size != 0 || (required[0] && size != required[i]))
        return CL_INVALID_WORK_GROUP_SIZE;
      range.groupCount[i] = asked.global[i] / size;
    }
    std::vector<Argument> arguments;
    for (std::size_t i = 0; i < given.size(); ++i)
      if (kindOf(kernel.parameters[i]) != icd::Kind::Buffer)
        arguments.push_back(std::make_shared<Bytes>(given[i].bytes));
      else
        arguments.push_back(given[i].memory ? given[i].memory->bytes : nullptr);
    interpreter::launch(program, kernel, arguments, range);
    return CL_SUCCESS;
  }

private:
  interpreter::Program program;
};

} // namespace
} // namespace interpreter

std::size_t icd::pixelSize(const cl_image_format &) { return 0; }

std::shared_ptr<icd::Memory> icd::allocate(std::size_t size) {
  return std::make_shared<interpreter::GlobalMemory>(size);
}

std::shared_ptr<icd::Program> icd::build(const Input &input) {
  if (input.binary.empty())
    throw interpreter::Fault("only PTX can be built");
  return std::make_shared<interpreter::BuiltProgram>(input.binary);
}
