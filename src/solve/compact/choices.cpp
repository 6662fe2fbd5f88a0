#include "solve/compact/choices.hpp"

#include <zstd.h>

namespace lasker {

std::string pack_choices(std::string_view choices) {
    constexpr int level = 9;
    std::string packed(ZSTD_compressBound(choices.size()), '\0');
    const std::size_t length = ZSTD_compress(packed.data(), packed.size(), choices.data(), choices.size(), level);
    if (ZSTD_isError(length)) throw JobError("cannot compress: {}", ZSTD_getErrorName(length));
    packed.resize(length);
    return packed;
}

std::string unpack_choices(std::string_view packed, std::size_t most_bytes) {
    const u64 length = ZSTD_getFrameContentSize(packed.data(), packed.size());
    std::string choices(length <= most_bytes ? length : 0, '\0');
    if (length > most_bytes || ZSTD_decompress(choices.data(), choices.size(), packed.data(), packed.size()) != length)
        throw InputError("its moves cannot be unpacked");
    return choices;
}

}  // namespace lasker
