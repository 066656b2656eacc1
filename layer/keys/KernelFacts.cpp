#include "layer/keys/KernelFacts.h"

#include "layer/keys/ListOf.h"

namespace clc::layer {
namespace {

constexpr cl_kernel_arg_info argumentQueries[] = {
    CL_KERNEL_ARG_ADDRESS_QUALIFIER, CL_KERNEL_ARG_ACCESS_QUALIFIER, CL_KERNEL_ARG_TYPE_NAME,
    CL_KERNEL_ARG_TYPE_QUALIFIER, CL_KERNEL_ARG_NAME};

/// The size of local memory is left to the driver, as it changes with the arguments.
constexpr cl_kernel_work_group_info workGroupQueries[] = {
    CL_KERNEL_WORK_GROUP_SIZE, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
    CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, CL_KERNEL_PRIVATE_MEM_SIZE};

/// The driver's error for an index past the last. That fact comes after those of the arguments.
constexpr cl_uint anyOtherArgument = CL_UINT_MAX;

void addFact(KernelFacts &facts, KernelFact fact, auto query) {
  fact.error = -ask(fact.answer, query);
  facts.push_back(std::move(fact));
}

void askAbout(cl_kernel kernel, cl_device_id device, KernelFacts &facts) {
  std::string name = nameOf(kernel);
  addFact(facts, {name, CL_KERNEL_ATTRIBUTES},
          [&](auto... rest) { return clGetKernelInfo(kernel, CL_KERNEL_ATTRIBUTES, rest...); });
  for (cl_kernel_work_group_info query : workGroupQueries)
    addFact(facts, {name, query},
            [&](auto... rest) { return clGetKernelWorkGroupInfo(kernel, device, query, rest...); });
  cl_uint count = 0;
  clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, nullptr);
  for (cl_uint i = 0; i <= count; ++i)
    for (cl_kernel_arg_info query : argumentQueries)
      addFact(facts, {name, query, i < count ? i : anyOtherArgument},
              [&](auto... rest) { return clGetKernelArgInfo(kernel, i, query, rest...); });
}

std::string terminated(const char *text) { return std::string(text ? text : "") + '\0'; }

void readAbout(const clc_pack *pack, const clc_kernel &kernel, KernelFacts &facts) {
  constexpr cl_kernel_arg_address_qualifier spaces[] = {
      CL_KERNEL_ARG_ADDRESS_PRIVATE, CL_KERNEL_ARG_ADDRESS_GLOBAL, CL_KERNEL_ARG_ADDRESS_CONSTANT,
      CL_KERNEL_ARG_ADDRESS_LOCAL};
  constexpr cl_kernel_arg_access_qualifier accesses[] = {
      CL_KERNEL_ARG_ACCESS_NONE, CL_KERNEL_ARG_ACCESS_READ_ONLY, CL_KERNEL_ARG_ACCESS_WRITE_ONLY,
      CL_KERNEL_ARG_ACCESS_READ_WRITE};
  facts.push_back(
      {kernel.name, CL_KERNEL_ATTRIBUTES, 0, CL_SUCCESS, terminated(kernel.attributes)});
  clc_argument argument;
  for (cl_uint i = 0; clc_pack_argument(pack, kernel.ordinal, i, &argument) == CLC_OK; ++i) {
    // In the order of argumentQueries. The bits of the type qualifiers are OpenCL's.
    std::string answers[] = {
        bytesOf(spaces[argument.address_qualifier]), bytesOf(accesses[argument.access_qualifier]),
        terminated(argument.type_name),
        bytesOf(cl_kernel_arg_type_qualifier{argument.type_qualifiers}), terminated(argument.name)};
    for (std::size_t q = 0; q < std::size(answers); ++q)
      facts.push_back({kernel.name, argumentQueries[q], i, CL_SUCCESS, answers[q]});
  }
}

KernelFacts sorted(KernelFacts facts) {
  std::ranges::stable_sort(facts, {}, &KernelFact::kernel);
  return facts;
}

} // namespace

std::string nameOf(cl_kernel kernel) {
  return askText(
      [&](auto... rest) { return clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, rest...); });
}

KernelFacts askDriver(const Order &order, cl_program built, cl_device_id device) {
  KernelFacts facts;
  for (cl_uint query : {CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, CL_PROGRAM_BUILD_OPTIONS})
    addFact(facts, {"", query},
            [&](auto... rest) { return clGetProgramBuildInfo(built, device, query, rest...); });
  if (facts.back().answer == order.options + '\0')
    facts.pop_back();
  // Intel's CPU runtime 2026 crashes if asked for the kernels of an object.
  if (!order.makesExecutable())
    return facts;
  std::vector<cl_kernel> kernels =
      listOf<cl_kernel>([&](auto... rest) { return clCreateKernelsInProgram(built, rest...); });
  std::vector<Owned<cl_kernel, clReleaseKernel>> owners(kernels.begin(), kernels.end());
  for (cl_kernel kernel : kernels)
    askAbout(kernel, device, facts);
  return sorted(std::move(facts));
}

KernelFacts readFacts(const clc_pack *pack, std::uint32_t module) {
  KernelFacts facts;
  clc_kernel kernel;
  for (std::uint32_t i = 0; clc_pack_kernel(pack, i, &kernel) == CLC_OK; ++i)
    if (kernel.module == module)
      readAbout(pack, kernel, facts);
  return sorted(std::move(facts));
}

const KernelFact *findFact(const KernelFacts &facts, cl_kernel kernel, cl_uint query,
                           cl_uint argument) {
  std::string name = kernel ? nameOf(kernel) : "";
  for (const KernelFact &fact : std::ranges::equal_range(facts, name, {}, &KernelFact::kernel))
    if (fact.query == query && (fact.argument == argument || fact.argument == anyOtherArgument))
      return &fact;
  return nullptr;
}

} // namespace clc::layer
