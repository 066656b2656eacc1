// The device descriptions that are built in: the files of the folder Devices.

#ifndef CLC_TARGET_STOCKDEVICES_H
#define CLC_TARGET_STOCKDEVICES_H

#include <span>
#include <string>
#include <string_view>

namespace clc {

struct StockDevice {
  std::string_view name;
  /// KEY=VALUE lines. They start with a comment that says what it is, and one that names the
  /// source.
  std::string_view text;
};

/// In the order of their files' names.
std::span<const StockDevice> stockDevices();
const StockDevice *findStockDevice(std::string_view name);

/// Continues the error for a file that is missing.
std::string suggestStockDevice(std::string_view name);

/// For --list-devices: a line each, with the name, what it is, and the source.
std::string listStockDevices();

} // namespace clc

#endif
