// The look-ups of reader.h and reader.hpp. These tests also run on the targets of cross builds.

#include "clc-tools/reader.hpp"
#include "Container/Pieces.h"
#include "Container/Scratch.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <thread>

namespace clc::test {
namespace {

class Reader : public testing::Test {
protected:
  Pack pack = Pack::openFile(INPUTS "/records-1.clpack");
};

TEST_F(Reader, FindsKernelsByNameAndVariant) {
  EXPECT_EQ(pack.findKernel("add")->ordinal, 1U);
  EXPECT_EQ(pack.findKernel("scale", "f64")->ordinal, 0U);
  EXPECT_EQ(pack.findKernel("scale", "f32")->ordinal, 2U);
  EXPECT_FALSE(pack.findKernel("add", "f32"));
  EXPECT_FALSE(pack.findKernel("add", "f16"));
  for (const char *name : {"", "ad", "adder", "zzz"})
    EXPECT_FALSE(pack.findKernel(name));

  clc_kernel kernel;
  EXPECT_EQ(clc_pack_find_kernel(pack.get(), "scale", nullptr, &kernel), CLC_AMBIGUOUS);
}

TEST_F(Reader, FindsArguments) {
  clc_kernel kernel = pack.kernels()[0];
  EXPECT_EQ(pack.findArgument(kernel, "points")->index, 0U);
  EXPECT_EQ(pack.findArgument(kernel, "image")->access_qualifier, CLC_ACCESS_WRITE_ONLY);
  EXPECT_EQ(pack.findArgument(kernel, "out")->index, 3U);
  EXPECT_FALSE(pack.findArgument(kernel, ""));
  EXPECT_FALSE(pack.findArgument(pack.kernels()[1], "out"));

  std::vector<std::uint32_t> buffers;
  for (clc_argument argument : pack.buffers(kernel))
    buffers.push_back(argument.index);
  EXPECT_EQ(buffers, (std::vector<std::uint32_t>{0, 3}));
}

TEST_F(Reader, FindsConstantsWithinAModule) {
  EXPECT_EQ(pack.findConstant("taps")->id, 24U);
  EXPECT_EQ(pack.findConstant("taps", pack.findModule("f32")->index)->id, 4U);
  EXPECT_FALSE(pack.findConstant("gain"));

  clc_constant constant;
  ASSERT_EQ(clc_pack_find_constant_by_id(pack.get(), 0, 3, &constant), CLC_OK);
  EXPECT_EQ(constant.name, nullptr);
  EXPECT_EQ(clc_pack_find_constant_by_id(pack.get(), 0, 4, &constant), CLC_NOT_FOUND);
}

TEST_F(Reader, KeepsAll64Bits) {
  clc_argument points = pack.arguments(pack.kernels()[0])[0];
  EXPECT_EQ(points.size, 0xa0000000bU);
  EXPECT_EQ(pack.fields(points.fields)[0].offset, 0x400000005U);
  EXPECT_EQ(pack.findConstant("taps")->default_bits, 0x190000001aU);
}

TEST_F(Reader, ClearsWhatIsReserved) {
  auto clears = [&](auto record, auto function, auto... keys) {
    std::ranges::fill(record.reserved, 1);
    return function(pack.get(), keys..., &record) == CLC_OK &&
           std::ranges::count(record.reserved, 0U) == std::ssize(record.reserved);
  };
  EXPECT_TRUE(clears(clc_module{}, clc_pack_module, 0));
  EXPECT_TRUE(clears(clc_source{}, clc_pack_source, 0, 0));
  EXPECT_TRUE(clears(clc_kernel{}, clc_pack_kernel, 0));
  EXPECT_TRUE(clears(clc_argument{}, clc_pack_argument, 0, 0));
  EXPECT_TRUE(clears(clc_constant{}, clc_pack_constant, 0));
  EXPECT_TRUE(clears(clc_field{}, clc_pack_field, pack.arguments(pack.kernels()[0])[0].fields, 0));
}

TEST_F(Reader, ModuleRequiresWhatItsKernelsDo) {
  auto features = pack.strings(pack.modules()[0].required_features);
  EXPECT_EQ(std::vector<std::string>(features.begin(), features.end()),
            (std::vector<std::string>{"cl_khr_fp16", "cl_khr_fp64"}));
  EXPECT_TRUE(pack.strings(pack.modules()[1].required_features).empty());
}

TEST_F(Reader, RefusesIndicesOutOfRange) {
  const clc_pack *p = pack.get();
  clc_module module;
  clc_source source;
  clc_kernel kernel;
  clc_argument argument;
  clc_constant constant;
  clc_field field;
  const char *string;
  char buffer[64];
  for (clc_status status :
       {clc_pack_module(p, 2, &module), clc_pack_source(p, 0, 2, &source),
        clc_pack_source(p, 2, 0, &source), clc_pack_kernel(p, 3, &kernel),
        clc_pack_argument(p, 0, 4, &argument), clc_pack_argument(p, 3, 0, &argument),
        clc_pack_find_argument(p, 3, "out", &argument),
        clc_pack_buffer_argument(p, 0, 2, &argument), clc_pack_constant(p, 3, &constant),
        clc_pack_find_constant(p, 2, "taps", &constant),
        clc_pack_field(p, {1, true, 1000}, 0, &field),
        clc_pack_string(p, pack.kernels()[0].calls, 1, &string),
        clc_pack_unpack_module(p, 2, buffer, sizeof buffer)})
    EXPECT_EQ(status, CLC_OUT_OF_RANGE);
  EXPECT_EQ(clc_pack_unpack_module(p, 0, buffer, 3), CLC_INVALID_ARGUMENT);
  EXPECT_THROW(pack.kernels()[3], PackError);
}

TEST(Opening, SaysWhyAFileIsRefused) {
  auto refusal = [](const char *path) {
    clc_pack *pack;
    clc_error error;
    clc_error whenMapping;
    clc_status status = clc_pack_open_file(path, &pack, &error);
    EXPECT_EQ(clc_pack_map_file(path, &pack, &whenMapping), status);
    EXPECT_STREQ(whenMapping.message, error.message);
    return std::string(clc_status_string(status)) + " / " + error.message;
  };
  EXPECT_EQ(refusal(INPUTS "/missing"),
            "input or output error / cannot read the container: No such file or directory");
#ifdef _WIN32
  EXPECT_EQ(refusal(INPUTS),
            "input or output error / cannot read the container: Permission denied");
  EXPECT_EQ(refusal("caf\xe9"),
            "input or output error / cannot read the container: " + std::string(strerror(EILSEQ)));
#else
  EXPECT_EQ(refusal(INPUTS), "input or output error / cannot read the container: Is a directory");
#endif
  EXPECT_EQ(refusal(INPUTS "/../Samples.h"), "not a container / not a .clpack container");
}

TEST(Opening, TakesAPathInUtf8) {
  Scratch scratch;
  std::filesystem::path path = scratch.folder / u8"核 ядро.clpack";
  std::ofstream(path, std::ios::binary) << golden();
  EXPECT_STREQ(Pack::openFile(inUtf8(path)).tag(), "v1");
}

TEST(Opening, MapsAFileThatThenMoves) {
  Scratch scratch;
  std::filesystem::path path = scratch.folder / "app.clpack";
  std::ofstream(path, std::ios::binary) << golden();
  Pack read = Pack::openFile(inUtf8(path));
  Pack mapped = Pack::mapFile(inUtf8(path));
#ifndef _WIN32
  std::filesystem::remove(path);
#endif
  EXPECT_STREQ(mapped.tag(), "v1");
  EXPECT_EQ(mapped.unpack(mapped.modules()[0]), read.unpack(read.modules()[0]));
}

TEST(Opening, BorrowsMemoryAtAnyAlignment) {
  std::string bytes = golden();
  for (std::size_t shift = 0; shift < 8; ++shift) {
    std::string shifted = std::string(shift, ' ') + bytes;
    Pack pack = Pack::openMemory(shifted.data() + shift, bytes.size());
    clc_kernel kernel = *pack.findKernel("scale", "f64");
    EXPECT_EQ(kernel.local_memory_size, 0x1600000017U);
    EXPECT_TRUE(kernel.name > shifted.data() && kernel.name < shifted.data() + shifted.size());
    EXPECT_EQ(pack.unpack(pack.modules()[1]), "second module");
  }
}

TEST_F(Reader, ServesSeveralThreads) {
  std::vector<int> right(4);
  std::vector<std::jthread> threads;
  threads.reserve(right.size());
  for (int &count : right)
    threads.emplace_back([&] {
      for (int i = 0; i < 200; ++i)
        count += pack.findKernel("scale", "f32")->ordinal == 2 &&
                 pack.unpackSource(pack.modules()[0], 0) == "first source";
    });
  threads.clear();
  EXPECT_EQ(std::ranges::count(right, 200), 4);
}

} // namespace
} // namespace clc::test
