// Ownership and ranges for reader.h, whose contracts apply. C++17.
//
//   auto pack = clc::Pack::openFile("app.clpack");
//   for (clc_kernel kernel : pack.kernels())
//     for (clc_argument argument : pack.arguments(kernel)) ...

#ifndef CLC_TOOLS_READER_HPP
#define CLC_TOOLS_READER_HPP

#include "clc-tools/reader.h"

#include <iterator>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

namespace clc {

/// What Pack throws. A name that is not found is no error, but an empty optional; an ambiguous
/// one is an error.
class PackError : public std::runtime_error {
public:
  PackError(clc_status status, const std::string &message)
      : std::runtime_error(message), code(status) {}
  clc_status status() const { return code; }

private:
  clc_status code;
};

namespace detail {

inline void throwUnlessOk(clc_status status) {
  if (status != CLC_OK)
    throw PackError(status, clc_status_string(status));
}

/// The records that `Read` gives for the indices below a count.
template <typename Record, typename Read>
class PackRange {
public:
  /// Valid as long as its range is.
  class Iterator {
  public:
    using iterator_category = std::input_iterator_tag;
    using value_type = Record;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = Record;

    Iterator() = default;
    Iterator(const PackRange *owner, uint32_t start) : range(owner), index(start) {}

    Record operator*() const { return (*range)[index]; }
    Iterator &operator++() { return *this = {range, index + 1}; }
    Iterator operator++(int) { return {range, index++}; }
    bool operator==(const Iterator &other) const { return index == other.index; }
    bool operator!=(const Iterator &other) const { return index != other.index; }

  private:
    const PackRange *range = nullptr;
    uint32_t index = 0;
  };

  PackRange(uint32_t size, Read reader) : count(size), read(reader) {}

  Record operator[](uint32_t index) const {
    Record record{};
    throwUnlessOk(read(index, &record));
    return record;
  }
  uint32_t size() const { return count; }
  bool empty() const { return count == 0; }
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, count}; }

private:
  uint32_t count;
  Read read;
};

template <typename Record, typename Function, typename... Arguments>
auto packRange(uint32_t count, Function function, Arguments... arguments) {
  auto read = [=](uint32_t index, Record *record) { return function(arguments..., index, record); };
  return PackRange<Record, decltype(read)>(count, read);
}

template <typename Record, typename Function, typename... Arguments>
std::optional<Record> packFind(Function function, Arguments... arguments) {
  Record record{};
  clc_status status = function(arguments..., &record);
  if (status == CLC_NOT_FOUND)
    return std::nullopt;
  throwUnlessOk(status);
  return record;
}

} // namespace detail

/// An open container. Its ranges have size(), empty() and a checked operator[]; they and the
/// strings in their records are valid until it is destroyed, and stay so when it is moved. One that
/// was moved from may only be assigned to or destroyed.
class Pack {
public:
  static Pack openFile(const std::string &path) { return fromFile(clc_pack_open_file, path); }

  /// Nobody may write to the file while the Pack lives.
  static Pack mapFile(const std::string &path) { return fromFile(clc_pack_map_file, path); }

  /// Borrows the bytes, which must outlive the Pack.
  static Pack openMemory(const void *bytes, size_t size) {
    clc_pack *pack = nullptr;
    clc_error error;
    if (clc_status status = clc_pack_open_memory(bytes, size, &pack, &error))
      throw PackError(status, error.message);
    return Pack(pack);
  }

  /// For the calls of reader.h and runtime.h.
  const clc_pack *get() const { return handle.get(); }

  const char *tag() const { return clc_pack_tag(get()); }

  auto modules() const {
    return detail::packRange<clc_module>(clc_pack_module_count(get()), clc_pack_module, get());
  }
  auto sources(const clc_module &module) const {
    return detail::packRange<clc_source>(module.source_count, clc_pack_source, get(), module.index);
  }
  auto builds(const clc_module &module) const {
    return detail::packRange<clc_device_build>(module.build_count, clc_pack_device_build, get(),
                                               module.index);
  }
  auto units(const clc_device_build &build) const {
    return detail::packRange<clc_source>(build.unit_count, clc_pack_build_unit, get(), build.module,
                                         build.index);
  }
  auto binaries() const {
    return detail::packRange<clc_baked_binary>(clc_pack_binary_count(get()), clc_pack_baked_binary,
                                               get());
  }
  auto kernels() const {
    return detail::packRange<clc_kernel>(clc_pack_kernel_count(get()), clc_pack_kernel, get());
  }
  auto arguments(const clc_kernel &kernel) const {
    return detail::packRange<clc_argument>(kernel.argument_count, clc_pack_argument, get(),
                                           kernel.ordinal);
  }
  auto buffers(const clc_kernel &kernel) const {
    return detail::packRange<clc_argument>(kernel.buffer_count, clc_pack_buffer_argument, get(),
                                           kernel.ordinal);
  }
  auto constants() const {
    return detail::packRange<clc_constant>(clc_pack_constant_count(get()), clc_pack_constant,
                                           get());
  }
  auto fields(clc_fields list) const {
    return detail::packRange<clc_field>(list.count, clc_pack_field, get(), list);
  }
  auto strings(clc_strings list) const {
    return detail::packRange<const char *>(list.count, clc_pack_string, get(), list);
  }

  std::optional<clc_module> findModule(const char *name) const {
    return detail::packFind<clc_module>(clc_pack_find_module, get(), name);
  }
  std::optional<clc_kernel> findKernel(const char *name, const char *module = nullptr) const {
    return detail::packFind<clc_kernel>(clc_pack_find_kernel, get(), name, module);
  }
  std::optional<clc_argument> findArgument(const clc_kernel &kernel, const char *name) const {
    return detail::packFind<clc_argument>(clc_pack_find_argument, get(), kernel.ordinal, name);
  }
  std::optional<clc_constant> findConstant(const char *name, uint32_t module = 0) const {
    return detail::packFind<clc_constant>(clc_pack_find_constant, get(), module, name);
  }

  /// The module's SPIR-V.
  std::string unpack(const clc_module &module) const {
    std::string bytes(module.size, '\0');
    detail::throwUnlessOk(clc_pack_unpack_module(get(), module.index, bytes.data(), bytes.size()));
    return bytes;
  }
  std::string unpackSource(const clc_module &module, uint32_t index) const {
    std::string text(sources(module)[index].size, '\0');
    detail::throwUnlessOk(
        clc_pack_unpack_source(get(), module.index, index, text.data(), text.size()));
    return text;
  }
  /// A piece of the build's code.
  std::string unpack(const clc_device_build &build, uint32_t unit) const {
    std::string bytes(units(build)[unit].size, '\0');
    detail::throwUnlessOk(clc_pack_unpack_build_unit(get(), build.module, build.index, unit,
                                                     bytes.data(), bytes.size()));
    return bytes;
  }
  std::string unpack(const clc_baked_binary &binary) const {
    std::string bytes(binary.size, '\0');
    detail::throwUnlessOk(clc_pack_unpack_binary(get(), binary.index, bytes.data(), bytes.size()));
    return bytes;
  }

private:
  static Pack fromFile(decltype(clc_pack_open_file) *open, const std::string &path) {
    clc_pack *pack = nullptr;
    clc_error error;
    if (clc_status status = open(path.c_str(), &pack, &error))
      throw PackError(status, path + ": " + error.message);
    return Pack(pack);
  }

  explicit Pack(clc_pack *pack) : handle(pack, clc_pack_close) {}

  std::unique_ptr<clc_pack, void (*)(clc_pack *)> handle;
};

} // namespace clc

#endif
