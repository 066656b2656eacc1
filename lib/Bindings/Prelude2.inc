// A program may hold headers of earlier releases too, so what came later has a namespace of its own.
#ifndef CLC_BINDINGS_PRELUDE_2
#define CLC_BINDINGS_PRELUDE_2

namespace clc_bindings_2 {

using namespace clc_bindings_1;

inline constexpr cl_int wrong_kernel = CL_INVALID_KERNEL;

template <std::size_t size>
bool has_name(cl_kernel kernel, const char (&name)[size]) {
  char own[size] = {};
  return clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, size, own, nullptr) == CL_SUCCESS &&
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

} // namespace clc_bindings_2

#endif
