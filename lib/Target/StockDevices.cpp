#include "Target/StockDevices.h"

#include "Support/Text.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc {

std::span<const StockDevice> stockDevices() {
  static constexpr StockDevice all[] = {
#include "StockDevices.inc"
  };
  return all;
}

const StockDevice *findStockDevice(std::string_view name) {
  std::span<const StockDevice> all = stockDevices();
  auto found = std::ranges::find(all, name, &StockDevice::name);
  return found == all.end() ? nullptr : &*found;
}

std::string suggestStockDevice(std::string_view name) {
  std::vector<std::string_view> names;
  for (const StockDevice &device : stockDevices())
    names.push_back(device.name);
  return ", and --list-devices has no such name" + didYouMean(name, names);
}

std::string listStockDevices() {
  std::string list;
  for (const StockDevice &device : stockDevices()) {
    std::vector<std::string_view> lines = split(device.text, "\n");
    list += fmt::format("{:15}{}. {}\n", device.name, lines[0].substr(2), lines[1].substr(2));
  }
  return list;
}

} // namespace clc
