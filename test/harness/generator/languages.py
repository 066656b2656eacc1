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
struct Target { ulong *total; };
template <class T> struct Addend { T value; };
template <class T> struct OnExit : Target, Addend<T> {
  OnExit(ulong &total, T value) : Target{&total}, Addend<T>{value} {}
  ~OnExit() { add(*this); }
  static void add(Addend<T> &addend) { *static_cast<OnExit &>(addend).total += addend.value; }
};
#define ADD_BY_EXIT(T, name, value) OnExit<T> name(exits, value)
#define REFERENCE_TO(T, name, object) T &name = object
#define REFERRED(name) name
#define CLOSURE_BEGIN [&]
#define CLOSURE_END ()
#else
#define ADD_BY_EXIT(T, name, value) exits += value
#define REFERENCE_TO(T, name, object) T *name = &object
#define REFERRED(name) (*name)
#define CLOSURE_BEGIN
#define CLOSURE_END
#endif
"""
