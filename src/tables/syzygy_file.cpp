#include "tables/syzygy_file.hpp"

#include <algorithm>

#include "base/descriptor.hpp"
#include "base/text.hpp"
#include "jobs/journal.hpp"
#include "tables/syzygy_checksum.hpp"

namespace lasker::syzygy {
namespace {

constexpr std::string_view letters_by_strength = "KQRBNP";

// The heading lists the men, each as a Kind with 8 added for the second side.
bool holds_its_ending(std::string_view heading, const std::string& name) {
    const std::size_t between = name.find('v');
    const bool both_have_pawns = name.find('P') < between && name.find('P', between) != std::string::npos;
    std::array<std::string, 2> sides;
    for (const char code : heading.substr(both_have_pawns ? 7 : 6, name.size() - 1))
        sides[code >> 3 & 1] += " PNBRQK "[code & 7];
    return ending_name(sides[0], sides[1]) == name;
}

}  // namespace

std::string ending_name(std::string one, std::string other) {
    const auto weakness = [](char letter) { return letters_by_strength.find(letter); };
    std::ranges::sort(one, {}, weakness);
    std::ranges::sort(other, {}, weakness);
    if (one.size() == other.size() ? std::ranges::lexicographical_compare(other, one, {}, weakness, weakness)
                                   : other.size() > one.size())
        one.swap(other);
    return one + 'v' + other;
}

std::string ending_name(const chess::Position& position) {
    std::array<std::string, 2> sides;
    for (const int square : each_bit(position.occupied()))
        sides[index_of(position.owner_of(square))] += chess::letter_of(position.kind_on(square));
    return ending_name(sides[0], sides[1]);
}

void check_length(const std::filesystem::path& file) {
    const u64 bytes = Descriptor(file, Descriptor::Access::read).size();
    if (bytes < 64 || bytes % 64 != sizeof(Checksum))
        throw InputError("{} is cut short or damaged: no Syzygy file has {} bytes", printable(file.string()),
                         with_commas(bytes));
}

bool check_contents(const std::filesystem::path& file) {
    const auto refuse = [&](std::string_view reason) {
        throw InputError("{} is damaged: {}", printable(file.string()), reason);
    };
    check_length(file);
    const Descriptor descriptor(file, Descriptor::Access::read);
    const std::string heading = descriptor.read(0, 64);
    if (!heading.starts_with(file.extension() == ".rtbw" ? "\x71\xe8\x23\x5d" : "\xd7\x66\x0c\xa5"))
        refuse("it does not begin as a Syzygy file of its kind does");
    if (!holds_its_ending(heading, file.stem().string())) refuse("it holds another ending than its name says");
    const u64 length = descriptor.size() - sizeof(Checksum);
    if (length > most_checksummed_bytes) return false;
    const Checksum checksum = checksum_of(descriptor, length);
    if (descriptor.read(length, sizeof checksum) != record_of(checksum)) refuse("its checksum is wrong");
    return true;
}

}  // namespace lasker::syzygy
