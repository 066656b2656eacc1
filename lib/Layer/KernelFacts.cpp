#include "Layer/KernelFacts.h"

namespace clc::layer {
namespace {

constexpr cl_kernel_arg_info argumentQueries[] = {
    CL_KERNEL_ARG_ADDRESS_QUALIFIER, CL_KERNEL_ARG_ACCESS_QUALIFIER, CL_KERNEL_ARG_TYPE_NAME,
    CL_KERNEL_ARG_TYPE_QUALIFIER, CL_KERNEL_ARG_NAME};

std::string nameOf(cl_kernel kernel) {
  return askText(
      [&](auto... rest) { return clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, rest...); });
}

void askAbout(cl_kernel kernel, KernelFacts &facts) {
  std::string name = nameOf(kernel);
  KernelFact &attributes = facts.emplace_back(KernelFact{name, CL_KERNEL_ATTRIBUTES});
  attributes.code = ask(attributes.answer, [&](auto... rest) {
    return clGetKernelInfo(kernel, CL_KERNEL_ATTRIBUTES, rest...);
  });
  cl_uint count = 0;
  clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, nullptr);
  for (cl_uint i = 0; i < count; ++i)
    for (cl_kernel_arg_info query : argumentQueries) {
      KernelFact &fact = facts.emplace_back(KernelFact{name, query, i});
      fact.code = ask(fact.answer,
                      [&](auto... rest) { return clGetKernelArgInfo(kernel, i, query, rest...); });
    }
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
  std::ranges::sort(facts, {}, &KernelFact::kernel);
  return facts;
}

} // namespace

KernelFacts askDriver(cl_program built) {
  cl_uint count = 0;
  if (clCreateKernelsInProgram(built, 0, nullptr, &count) != CL_SUCCESS || count == 0)
    return {};
  std::vector<cl_kernel> kernels(count);
  if (clCreateKernelsInProgram(built, count, kernels.data(), nullptr) != CL_SUCCESS)
    return {};
  KernelFacts facts;
  for (cl_kernel kernel : kernels) {
    askAbout(kernel, facts);
    clReleaseKernel(kernel);
  }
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
  for (const KernelFact &fact :
       std::ranges::equal_range(facts, nameOf(kernel), {}, &KernelFact::kernel))
    if (fact.query == query && fact.argument == argument)
      return &fact;
  return nullptr;
}

} // namespace clc::layer
