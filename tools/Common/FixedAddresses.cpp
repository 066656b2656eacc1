// Part of the shortcut fast-start. Thousands of LLVM's class tables point to these four symbols of
// the shared libstdc++, and the loader would write to each of their pages. A mention in read-only
// data makes the linker give them addresses in the program itself, so it needs -fno-pic.

namespace clc::tool {

extern const char plainClass[] asm("_ZTVN10__cxxabiv117__class_type_infoE");
extern const char classWithBase[] asm("_ZTVN10__cxxabiv120__si_class_type_infoE");
extern const char classWithBases[] asm("_ZTVN10__cxxabiv121__vmi_class_type_infoE");
extern const char pureVirtual[] asm("__cxa_pure_virtual");

[[gnu::used, gnu::retain]] const char *const fixedAddresses[] = {plainClass, classWithBase,
                                                                 classWithBases, pureVirtual};

} // namespace clc::tool
