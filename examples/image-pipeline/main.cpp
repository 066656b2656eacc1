// usage: image-pipeline [box|tent [RADIUS]] > picture.ppm
// Blurs a checkerboard, and tints it: with OpenCL if this machine has a driver for it, and else
// with Vulkan.

#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>

#include "kernels/grading.h"
#include "pipeline.hpp"

#include <clc-tools/runtime.hpp>
#include <clc-tools/vulkan.hpp>

#include <iostream>

namespace {

constexpr std::size_t width = 64, height = 48; // Multiples of every build's TILE.
using Image = std::vector<cl_uchar4>;

Image checkerboard() {
  Image image(width * height);
  for (std::size_t i = 0; i < image.size(); ++i)
    if ((i % width / 8 + i / width / 8) % 2 == 1)
      image[i] = {{200, 200, 200, 200}};
  return image;
}

void check(cl_int status) {
  if (status != CL_SUCCESS)
    throw std::runtime_error("a launch failed with error " + std::to_string(status));
}

bool hasOpenCL() {
  cl_uint platforms = 0;
  return clGetPlatformIDs(0, nullptr, &platforms) == CL_SUCCESS && platforms > 0;
}

void withOpenCL(Image &image, const std::string &variant, int radius, const Grading &grading) {
  cl::Context context(CL_DEVICE_TYPE_DEFAULT);
  cl::CommandQueue queue(context);
  auto kernels = clc::load<pipeline::Kernels>(
      context, clc::LoadOptions().variant(variant).constant(pipeline::radius(radius)));
  cl::Buffer pixels(context, image.begin(), image.end(), /*readOnly=*/false);
  cl::Buffer blurred(context, CL_MEM_READ_WRITE, image.size() * sizeof(cl_float4));

  check(kernels.blur(queue, {width, height}, pixels, blurred));
  check(kernels.grade(queue, image.size(), blurred, pixels, grading));
  cl::copy(queue, pixels, image.begin(), image.end());

  const char *device = clc_program_built_for(kernels.program().get());
  bool isCached = clc_program_binary(kernels.program().get()) == CLC_BINARY_CACHED;
  std::cerr << "OpenCL build: " << (device ? device : "generic")
            << (isCached ? ", cached\n" : "\n");
}

void withVulkan(Image &image, const std::string &variant, int radius, const Grading &grading) {
  clc::vulkan::Device device;
  auto kernels = clc::vulkan::load<pipeline::vulkan::Kernels>(
      device, clc::vulkan::LoadOptions().variant(variant).constant(pipeline::radius(radius)));
  clc::vulkan::Buffer<cl_uchar4> pixels(device, image);
  clc::vulkan::Buffer<cl_float4> blurred(device, image.size());

  kernels.blur(device, {width, height}, pixels, blurred);
  kernels.grade(device, image.size(), blurred, pixels, grading);
  image = pixels.read();

  std::cerr << "Vulkan build: " << clc_vk_program_built_for(kernels.program().get()) << '\n';
}

} // namespace

int main(int argc, char **argv) try {
  Image image = checkerboard();
  auto process = hasOpenCL() ? withOpenCL : withVulkan;
  process(image, argc > 1 ? argv[1] : "box", argc > 2 ? std::stoi(argv[2]) : 2,
          Grading{20, {{1.1F, 0.9F, 0.6F, 1}}});
  std::cout << "P3 " << width << ' ' << height << " 255\n";
  for (const cl_uchar4 &pixel : image)
    std::cout << +pixel.s[0] << ' ' << +pixel.s[1] << ' ' << +pixel.s[2] << '\n';
} catch (const std::exception &error) {
  std::cerr << "image-pipeline: " << error.what() << '\n';
  return 1;
}
