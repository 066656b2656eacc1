// Compiles only if each wrong call doesn't, and the right call that it differs from does.

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include "filters.hpp"

#include <CL/opencl.hpp>
#include <clc-tools/runtime.h>

using filters::Local;
using filters::Params;

template <typename Launcher, typename... Args>
constexpr bool takes = std::is_invocable_v<Launcher, cl_command_queue, int, Args...>;

static_assert(takes<filters::sum, cl_mem, Params, cl_uint, float, cl_int2, Local>);
static_assert(takes<filters::sum, cl::Buffer, Params, cl_ushort, float, cl_int2, Local>);
static_assert(takes<filters::sum, std::nullptr_t, Params, cl_uint, float, cl_int2, Local>);

static_assert(!takes<filters::sum, cl_mem, Params, cl_uint, float, cl_int2>);
static_assert(!takes<filters::sum, cl_mem, Params, cl_uint, float, cl_int2, Local, int>);
static_assert(!takes<filters::sum, cl_mem, Params, float, cl_uint, cl_int2, Local>);
static_assert(!takes<filters::sum, filters::Result *, Params, cl_uint, float, cl_int2, Local>);
static_assert(!takes<filters::sum, cl::Image2D, Params, cl_uint, float, cl_int2, Local>);
static_assert(!takes<filters::sum, cl_mem, filters::Packed, cl_uint, float, cl_int2, Local>);
static_assert(!takes<filters::sum, cl_mem, Params, cl_int, float, cl_int2, Local>);
static_assert(!takes<filters::sum, cl_mem, Params, cl_ulong, float, cl_int2, Local>);
static_assert(!takes<filters::sum, cl_mem, Params, bool, float, cl_int2, Local>);
static_assert(!takes<filters::sum, cl_mem, Params, cl_uint, double, cl_int2, Local>);
static_assert(!takes<filters::sum, cl_mem, Params, cl_uint, float, cl_float2, Local>);
static_assert(!takes<filters::sum, cl_mem, Params, cl_uint, float, cl_int2, std::size_t>);
static_assert(!takes<filters::sum, cl_mem, Params, cl_uint, float, cl_int2, cl_mem>);

static_assert(takes<filters::sample, cl::Image2D, cl::Sampler>);
static_assert(!takes<filters::sample, cl::Buffer, cl::Sampler>);
static_assert(!takes<filters::sample, cl_mem, cl_mem>);

static_assert(std::is_constructible_v<filters::sum, const cl::Kernel &>);
static_assert(!std::is_constructible_v<filters::sum, cl::Kernel>);
static_assert(!std::is_constructible_v<filters::sum, filters::shape &>);

template <typename Value>
concept SetsBias = requires(cl_program program, Value value) { filters::set_bias(program, value); };
static_assert(SetsBias<int> && !SetsBias<float> && !SetsBias<cl_long>);

clc_status setThroughRuntime(clc_program *program) { return filters::set_bias(program, 1); }

static_assert(filters::sum::reqd_work_group_size[0] == 2 && filters::sample::ordinal == 2);
