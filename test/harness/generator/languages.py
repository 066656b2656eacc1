"""The languages of generated programs, and macros that mean the same in all of them.

No runtime here builds C++ from source, so a C++ program is also OpenCL C 2.0, for the reference.
"""

from enum import Enum


class Language(Enum):
    C12 = "CL1.2"
    C20 = "CL2.0"
    CXX = "CLC++2021"

    @property
    def has_generic_pointers(self) -> bool:
        return self is not Language.C12

    @property
    def runtime_option(self) -> str:
        return "-cl-std=CL2.0" if self.has_generic_pointers else ""


MACROS = """
#define MIX(sum, value) (((sum) ^ ((sum) >> 29) ^ (ulong)(value)) * 0x9e3779b97f4a7c15ul)

#if defined(__cplusplus) || __OPENCL_C_VERSION__ >= 200
#define ATOMIC(name, object, value) atomic_fetch_##name((atomic_uint *)&(object), value)
#else
#define ATOMIC(name, object, value) atomic_##name(&(object), value)
#endif

#ifdef __cplusplus
struct Target { ulong *sum; };
template <class T> struct Addend { T value; };
template <class T> struct OnExit : Target, Addend<T> {
  OnExit(ulong &sum, T value) : Target{&sum}, Addend<T>{value} {}
  ~OnExit() { mix(*this); }
  static void mix(Addend<T> &addend) {
    ulong &sum = *static_cast<OnExit &>(addend).sum;
    sum = MIX(sum, addend.value);
  }
};
#define MIX_ON_EXIT(T, name, value) OnExit<T> name(sum, value)
#define REFERENCE_TO(T, name, object) T &name = object
#define REFERRED(name) name
#define CLOSURE_BEGIN [&]
#define CLOSURE_END ()
#else
typedef struct { ulong *sum, value; } OnExit;
void mix_on_exit(OnExit *pending) { *pending->sum = MIX(*pending->sum, pending->value); }
#define MIX_ON_EXIT(T, name, value) OnExit name __attribute__((cleanup(mix_on_exit))) = {&sum, value}
#define REFERENCE_TO(T, name, object) T *name = &object
#define REFERRED(name) (*name)
#define CLOSURE_BEGIN
#define CLOSURE_END
#endif
"""
