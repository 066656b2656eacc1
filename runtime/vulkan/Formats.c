#include "Formats.h"

enum {
  R = 0x10B0,
  Rg = 0x10B2,
  Rgb = 0x10B4,
  Rgba = 0x10B5,
  Bgra = 0x10B6,
  Depth = 0x10BD,
  Srgba = 0x10C1,
  Sbgra = 0x10C2,

  Snorm8 = 0x10D0,
  Snorm16,
  Unorm8,
  Unorm16,
  Unorm565,
  Signed8 = 0x10D7,
  Signed16,
  Signed32,
  Unsigned8,
  Unsigned16,
  Unsigned32,
  Half,
  Float
};

// clang-format off
#define CLC_ORDERS(bits, kind, type)                                                               \
  {VK_FORMAT_R##bits##_##kind, R, type, (bits) / 8},                                               \
  {VK_FORMAT_R##bits##G##bits##_##kind, Rg, type, (bits) / 4},                                     \
  {VK_FORMAT_R##bits##G##bits##B##bits##A##bits##_##kind, Rgba, type, (bits) / 2}
// clang-format on

const ImageFormat clcVkFormats[] = {CLC_ORDERS(8, SNORM, Snorm8),
                                    CLC_ORDERS(16, SNORM, Snorm16),
                                    CLC_ORDERS(8, UNORM, Unorm8),
                                    CLC_ORDERS(16, UNORM, Unorm16),
                                    CLC_ORDERS(8, SINT, Signed8),
                                    CLC_ORDERS(16, SINT, Signed16),
                                    CLC_ORDERS(32, SINT, Signed32),
                                    CLC_ORDERS(8, UINT, Unsigned8),
                                    CLC_ORDERS(16, UINT, Unsigned16),
                                    CLC_ORDERS(32, UINT, Unsigned32),
                                    CLC_ORDERS(16, SFLOAT, Half),
                                    CLC_ORDERS(32, SFLOAT, Float),
                                    {VK_FORMAT_B8G8R8A8_UNORM, Bgra, Unorm8, 4},
                                    {VK_FORMAT_B8G8R8A8_SRGB, Sbgra, Unorm8, 4},
                                    {VK_FORMAT_R8G8B8A8_SRGB, Srgba, Unorm8, 4},
                                    {VK_FORMAT_R5G6B5_UNORM_PACK16, Rgb, Unorm565, 2},
                                    {VK_FORMAT_D16_UNORM, Depth, Unorm16, 2},
                                    {VK_FORMAT_D32_SFLOAT, Depth, Float, 4},
                                    {VK_FORMAT_UNDEFINED}};
