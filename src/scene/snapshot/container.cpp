#include "scene/snapshot/container.hpp"

#include "scene/snapshot/hash.hpp"

namespace flipsheet {
namespace {

constexpr std::string_view magic = "FLIPSNAP";
constexpr std::uint32_t version = 1;

std::string_view as_text(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

} // namespace

void open_container(Writer& out, std::span<const std::byte> manifest) {
    out.bytes(std::as_bytes(std::span(magic)));
    out(version);
    out.section("CONT", [&] { out.bytes(manifest); });
}

void close_container(Writer& out) {
    out(hash_bytes(out.written()));
    out.finish();
}

Container::Container(std::span<const std::byte> snapshot) {
    Reader header(snapshot, "header", 0);
    header.require(as_text(header.take(magic.size())) == magic, "these bytes are not a snapshot");
    if (const auto found = header.read<std::uint32_t>(); found != version) {
        header.refuse(ErrorCode::unsupported, concat("its version is ", found, ", and this library reads ", version));
    }
    const std::size_t start = header.offset();
    Reader in(header.take(header.rest().size() - std::min(header.rest().size(), sizeof(std::uint64_t))), "sections",
              start);
    Reader trailer(header.rest(), "trailer", header.offset());
    trailer.require(trailer.read<std::uint64_t>() == hash_bytes(snapshot.first(header.offset())),
                    "it is truncated or damaged: its hash does not match");

    for (std::size_t i = 0; i < tags.size(); ++i) {
        sections_[i] = Reader({}, tags[i], header.offset());
    }
    while (!in.done()) {
        const std::string_view tag = as_text(in.take(4));
        const std::span<const std::byte> content = in.take(in.read<std::uint64_t>());
        if (const auto known = static_cast<std::size_t>(std::ranges::find(tags, tag) - tags.begin());
            known < tags.size()) {
            in.require(sections_[known].done(), "a section comes twice");
            sections_[known] = Reader(content, tags[known], in.offset() - content.size());
        } else if (tag[0] < 'a' || tag[0] > 'z') {
            in.refuse(ErrorCode::unsupported, "it has a section from a later version, which cannot be skipped");
        }
    }
}

Reader Container::section(std::string_view tag) const noexcept {
    return sections_[static_cast<std::size_t>(std::ranges::find(tags, tag) - tags.begin())];
}

} // namespace flipsheet
