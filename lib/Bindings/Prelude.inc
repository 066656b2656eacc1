// What the launchers of all generated headers share.
#ifndef CLC_BINDINGS_PRELUDE
#define CLC_BINDINGS_PRELUDE

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#include <CL/cl.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>
#include <utility>

// Of the Khronos C++ bindings, which need not be included.
namespace cl {
class Buffer;
class Image;
class Pipe;
class NDRange;
struct LocalSpaceArg;
} // namespace cl

struct clc_vk_program;

namespace clc_bindings {

template <bool condition>
using If = std::enable_if_t<condition, int>;

// The C handle of an object that has get(), or of a handle itself.
template <typename T>
auto handle_of(const T &owner) -> decltype(owner.get()) { return owner.get(); }
template <typename T>
T *handle_of(T *handle) { return handle; }
template <typename T>
using HandleOf = std::decay_t<decltype(clc_bindings::handle_of(std::declval<const T &>()))>;

// Borrows a handle from anything that has one and is none of the Others.
template <typename Type, typename... Others>
struct Handle {
  template <typename T, If<std::is_same_v<HandleOf<T>, Type> &&
                           !(std::is_base_of_v<Others, T> || ...)> = 0>
  Handle(const T &owner) : value(clc_bindings::handle_of(owner)) {}
  template <typename T, If<std::is_null_pointer_v<T>> = 0>
  Handle(T) : value(nullptr) {}
  Type value;
};
using Buffer = Handle<cl_mem, cl::Image, cl::Pipe>;
using Image = Handle<cl_mem, cl::Buffer, cl::Pipe>;
using BufferOrImage = Handle<cl_mem, cl::Pipe>;
using Pipe = Handle<cl_mem, cl::Buffer, cl::Image>;
using Sampler = Handle<cl_sampler>;
using Queue = Handle<cl_command_queue>;

template <typename From, typename To>
constexpr bool is_lossless() {
  if constexpr (std::is_arithmetic_v<From>)
    return std::is_integral_v<From> == std::is_integral_v<To> &&
           std::is_same_v<From, bool> == std::is_same_v<To, bool> &&
           std::is_signed_v<From> <= std::is_signed_v<To> &&
           std::numeric_limits<From>::digits <= std::numeric_limits<To>::digits;
  else
    return false;
}

// Takes a number of the same kind, if Type can hold all of its values.
template <typename Type>
struct Scalar {
  template <typename T, If<is_lossless<T, Type>()> = 0>
  Scalar(T number) : value(static_cast<Type>(number)) {}
  Type value;
};

// Takes any plain value of that size, where a module does not say the type.
template <std::size_t size>
struct Bytes {
  template <typename T, If<sizeof(T) == size && std::is_trivially_copyable_v<T> &&
                           !std::is_pointer_v<T>> = 0>
  Bytes(const T &plain) { std::memcpy(value, &plain, size); }
  unsigned char value[size];
};

// The size in bytes of a `local` argument.
struct Local {
  explicit Local(std::size_t bytes) : size(bytes) {}
  template <typename T, If<std::is_same_v<T, cl::LocalSpaceArg>> = 0>
  Local(const T &space) : size(space.size_) {}
  std::size_t size;
};

using Sizes = std::array<std::size_t, 3>;

// The global size of a launch, and what else clEnqueueNDRangeKernel takes.
class Range {
public:
  template <typename... T, If<sizeof...(T) >= 1 && sizeof...(T) <= 3 &&
                              (std::is_integral_v<T> && ...)> = 0>
  Range(T... sizes) : dimensions_(sizeof...(T)), global_{static_cast<std::size_t>(sizes)...} {}
  template <typename T, If<std::is_same_v<T, cl::NDRange>> = 0>
  Range(const T &sizes)
      : dimensions_(static_cast<cl_uint>(sizes.dimensions())),
        global_{sizes.get()[0], sizes.get()[1], sizes.get()[2]} {}

  Range &local(std::size_t x, std::size_t y = 1, std::size_t z = 1) {
    local_ = {x, y, z};
    return *this;
  }
  Range &offset(std::size_t x, std::size_t y = 0, std::size_t z = 0) {
    offset_ = {x, y, z};
    return *this;
  }
  Range &after(cl_uint count, const cl_event *events) {
    wait_count_ = count;
    wait_list_ = count > 0 ? events : nullptr;
    return *this;
  }
  Range &event(cl_event *result) {
    event_ = result;
    return *this;
  }

  cl_int enqueue(Queue queue, cl_kernel kernel, const Sizes &default_local = {}) const {
    const Sizes &group = local_[0] != 0 ? local_ : default_local;
    return clEnqueueNDRangeKernel(queue.value, kernel, dimensions_, offset_.data(), global_.data(),
                                  group[0] != 0 ? group.data() : nullptr, wait_count_, wait_list_,
                                  event_);
  }

private:
  cl_uint dimensions_;
  Sizes global_;
  Sizes local_ = {};
  Sizes offset_ = {};
  cl_uint wait_count_ = 0;
  const cl_event *wait_list_ = nullptr;
  cl_event *event_ = nullptr;
};

// Borrows a kernel; a temporary owner would release it too soon.
class Kernel {
public:
  explicit Kernel(cl_kernel kernel) : kernel_(kernel) {}
  template <typename T, If<std::is_class_v<T> && !std::is_base_of_v<Kernel, T> &&
                           std::is_same_v<HandleOf<T>, cl_kernel>> = 0>
  explicit Kernel(T &owner) : kernel_(owner.get()) {}
  template <typename T, If<std::is_class_v<T>> = 0>
  explicit Kernel(const T &&) = delete;

  cl_kernel get() const { return kernel_; }
  // False for a kernel that the device's build does not have.
  explicit operator bool() const { return kernel_ != nullptr; }

private:
  cl_kernel kernel_;
};

// Each parameter type but Local holds exactly the bytes of its argument.
template <typename T>
cl_int set_arg(cl_kernel kernel, cl_uint index, const T &arg) {
  if constexpr (std::is_same_v<T, Local>)
    return clSetKernelArg(kernel, index, arg.size, nullptr);
  else
    return clSetKernelArg(kernel, index, sizeof arg, &arg);
}

template <typename... T>
cl_int set_args([[maybe_unused]] cl_kernel kernel, const T &...args) {
  cl_int status = CL_SUCCESS;
  [[maybe_unused]] cl_uint index = 0;
  ((status = status != CL_SUCCESS ? status : clc_bindings::set_arg(kernel, index++, args)), ...);
  return status;
}

// These functions are looked up only when a setter is used.
template <typename Program, typename T>
auto set_constant(const Program &program, std::uint32_t id, const T &value) {
  if constexpr (std::is_same_v<HandleOf<Program>, cl_program>)
    return clSetProgramSpecializationConstant(clc_bindings::handle_of(program), id, sizeof value,
                                              &value);
  else if constexpr (std::is_same_v<HandleOf<Program>, ::clc_vk_program *>)
    return clc_vk_program_set_constant_by_id(clc_bindings::handle_of(program), id, sizeof value,
                                             &value);
  else
    return clc_program_set_constant_by_id(clc_bindings::handle_of(program), id, sizeof value,
                                          &value);
}

inline constexpr cl_int wrong_kernel = CL_INVALID_KERNEL;

template <std::size_t size>
bool has_name(cl_kernel kernel, const char (&name)[size]) {
  char own[size] = {};
  return kernel && clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, size, own, nullptr) == CL_SUCCESS &&
         std::memcmp(own, name, size) == 0;
}

// For each twin: `Resembles`, which is a type if a host's struct has the twin's first field, and
// `check`, which compiles only if it has them all, as on the device.
template <typename Twin>
struct Layout {};

template <typename Twin, typename = void>
inline constexpr bool is_twin = false;
template <typename Twin>
inline constexpr bool is_twin<Twin, std::void_t<decltype(Layout<Twin>::is_known)>> = true;

// What an array, a vector or an enum is made of.
template <typename T, typename = void>
struct Element { using Type = T; };
template <typename T, std::size_t size>
struct Element<T[size]> : Element<std::remove_cv_t<T>> {};
template <typename T, std::size_t size>
struct Element<std::array<T, size>> : Element<std::remove_cv_t<T>> {};
template <typename T>
struct Element<T, std::enable_if_t<std::is_enum_v<T>>> { using Type = std::underlying_type_t<T>; };

template <typename T, typename = void>
struct Lane { using Type = T; };
template <typename T>
struct Lane<T, std::enable_if_t<std::is_union_v<T> && std::is_array_v<decltype(T::s)>>>
    : Element<decltype(T::s)> {};

// Whether a host's field holds the same kind of number. A class of the host's own may hold any.
template <typename Field, typename Device>
constexpr bool holds() {
  using Own = typename Element<std::remove_cv_t<Field>>::Type;
  using Number = typename Lane<Own>::Type;
  using Wanted = typename Lane<Device>::Type;
  if constexpr (is_twin<Device>)
    return Layout<Device>::template check<Own>();
  else if constexpr (std::is_arithmetic_v<Number>)
    return sizeof(Number) == sizeof(Wanted) &&
           std::is_integral_v<Number> == std::is_integral_v<Wanted>;
  else
    return true;
}

template <typename Twin, typename Host>
using IfLike = std::enable_if_t<std::is_trivially_copyable_v<Host> &&
                                    (std::is_same_v<Host, Twin> || !std::is_base_of_v<Twin, Host>),
                                typename Layout<Twin>::template Resembles<Host>>;

template <typename Twin, typename Host>
const Host &checked(const Host &value) {
  if constexpr (!std::is_same_v<Host, Twin>)
    static_assert(Layout<Twin>::template check<Host>());
  return value;
}

// A value for a specialization constant, as clc::LoadOptions takes it.
template <typename T>
struct Constant {
  std::uint32_t id;
  const char *name; // Null if it has none.
  T value;
};

// What clc::load needs to know of a set of launchers.
struct Embedded {
  const unsigned char *data;
  std::size_t size;
  const char *variant; // Null if any will do.
};

} // namespace clc_bindings

#endif
