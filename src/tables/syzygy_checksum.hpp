#pragma once

#include <array>

#include "base/descriptor.hpp"

namespace lasker::syzygy {

using Checksum = std::array<u64, 2>;

// What ends a Syzygy file: Google's CityHash 1.0.3, in its 128-bit form, of the 256-bit CRC form of each 16 MB. No
// packaged library has that version. The length is a multiple of 64, and at most 64 MB.
Checksum checksum_of(const Descriptor& file, u64 length);

}  // namespace lasker::syzygy
