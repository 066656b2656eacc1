// A compact binary form for plain records that one build of the tools writes and reads: worker
// messages and cache entries. It is not a stable format.
//
// A record takes part through a function template in its namespace. Its structured binding
// stops the build when a field is added, which a cache key would otherwise leave out:
//   auto fieldsOf(Like<Point> auto &record) {
//     auto &[x, y] = record;
//     return std::tie(x, y);
//   }

#ifndef CLC_SUPPORT_SERIALIZE_H
#define CLC_SUPPORT_SERIALIZE_H

#include "Support/Hash.h"
#include "clc-tools/diagnostics.hpp"
#include "clc-tools/reflection.hpp"

#include <concepts>
#include <set>
#include <tuple>
#include <type_traits>

namespace clc {

template <typename T, typename Record>
concept Like = std::same_as<std::remove_const_t<T>, Record>;

auto fieldsOf(Like<Digest> auto &record) {
  auto &[high, low] = record;
  return std::tie(high, low);
}

auto fieldsOf(Like<SpirvVersion> auto &record) {
  auto &[major, minor] = record;
  return std::tie(major, minor);
}

auto fieldsOf(Like<Diagnostic> auto &record) {
  auto &[severity, fault, file, line, column, message, rendered] = record;
  return std::tie(severity, fault, file, line, column, message, rendered);
}

namespace detail {

template <typename T>
concept Number = std::is_integral_v<T> || std::is_enum_v<T>;
/// A view that is read points into the serialized bytes.
template <typename T>
concept Text = std::same_as<T, std::string> || std::same_as<T, std::string_view>;
template <typename T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;
template <typename T>
concept Collection = requires(T collection, typename T::value_type element) {
                       collection.insert(collection.end(), element);
                     };

template <typename T>
void encode(std::string &out, const T &value) {
  if constexpr (Number<T>) {
    // Seven bits a byte, lowest first; the high bit says that more follow.
    auto bits = static_cast<std::uint64_t>(value);
    for (; bits >= 0x80; bits >>= 7)
      out.push_back(static_cast<char>(bits | 0x80));
    out.push_back(static_cast<char>(bits));
  } else if constexpr (Text<T>) {
    encode(out, value.size());
    out += value;
  } else if constexpr (Optional<T>) {
    encode(out, value.has_value());
    if (value)
      encode(out, *value);
  } else if constexpr (Collection<T>) {
    encode(out, value.size());
    for (const auto &element : value)
      encode(out, element);
  } else {
    std::apply([&](const auto &...field) { (encode(out, field), ...); }, fieldsOf(value));
  }
}

template <typename T>
bool decode(std::string_view &in, T &value) {
  if constexpr (Number<T>) {
    std::uint64_t bits = 0;
    for (unsigned shift = 0; shift < 64 && !in.empty(); shift += 7) {
      auto byte = static_cast<unsigned char>(in.front());
      in.remove_prefix(1);
      bits |= std::uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80) {
        value = static_cast<T>(bits);
        return true;
      }
    }
    return false;
  } else if constexpr (Optional<T>) {
    bool present = false;
    return decode(in, present) && (!present || decode(in, value.emplace()));
  } else if constexpr (Text<T> || Collection<T>) {
    std::size_t size = 0;
    if (!decode(in, size) || size > in.size())
      return false;
    if constexpr (Text<T>) {
      value = in.substr(0, size);
      in.remove_prefix(size);
    } else {
      value.clear();
      for (; size > 0; --size) {
        typename T::value_type element{};
        if (!decode(in, element))
          return false;
        value.insert(value.end(), std::move(element));
      }
    }
    return true;
  } else {
    return std::apply([&](auto &...field) { return (decode(in, field) && ...); }, fieldsOf(value));
  }
}

} // namespace detail

/// Every field carries its length, so different records never give the same bytes.
template <typename T>
std::string serialize(const T &value) {
  std::string bytes;
  detail::encode(bytes, value);
  return bytes;
}

/// Returns nothing unless `bytes` holds exactly one whole record.
template <typename T>
std::optional<T> deserialize(std::string_view bytes) {
  T value{};
  if (!detail::decode(bytes, value) || !bytes.empty())
    return std::nullopt;
  return value;
}

} // namespace clc

#endif
