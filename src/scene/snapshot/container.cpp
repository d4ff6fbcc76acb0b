#include "scene/snapshot/container.hpp"

#include "scene/snapshot/hash.hpp"

namespace flipsheet {
namespace {

constexpr std::string_view magic = "FLIPSNAP";

std::string_view as_text(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

} // namespace

void open_container(Writer& out, std::span<const std::byte> manifest) {
    out.bytes(std::as_bytes(std::span(magic)));
    out(snapshot_version);
    out.section("CONT", [&] { out.bytes(manifest); });
}

void close_container(Writer& out) {
    out(hash_bytes(out.written()));
    out.finish();
}

Container::Container(std::span<const std::byte> snapshot) {
    Reader header(snapshot, "header", 0);
    header.require(as_text(header.take(magic.size())) == magic, "these bytes are not a snapshot");
    if (header(version_); version_ < 1 || version_ > snapshot_version) {
        header.refuse(ErrorCode::unsupported,
                      concat("its version is ", version_, ", and this library reads 1 to ", snapshot_version));
    }
    const std::size_t start = header.offset();
    Reader in(header.take(header.rest().size() - std::min(header.rest().size(), sizeof(std::uint64_t))), "sections",
              start);
    Reader trailer(header.rest(), "trailer", header.offset());
    trailer.require(trailer.read<std::uint64_t>() == hash_bytes(snapshot.first(header.offset())),
                    "it is truncated or damaged: its hash does not match");

    for (end_ = header.offset(); !in.done();) {
        const std::string_view tag = as_text(in.take(4));
        const std::span<const std::byte> content = in.take(in.read<std::uint64_t>());
        if (tag[0] >= 'a' && tag[0] <= 'z') {
            continue;
        }
        in.require(std::ranges::all_of(tag, [](char c) { return c > ' ' && c <= '~'; }), "a section's tag is not text");
        in.require(count_ < most_sections, "it has too many sections");
        in.require(std::ranges::count(sections_, tag, &Section::tag) == 0, "a section comes twice");
        sections_[count_++] = {tag, Reader(content, tag, in.offset() - content.size(), version_)};
    }
}

Reader Container::section(std::string_view tag) const noexcept {
    for (const Section& each : std::span(sections_).first(count_)) {
        if (each.tag == tag) {
            each.was_read = true;
            return each.reader;
        }
    }
    return {{}, tag, end_, version_};
}

void Container::check_all_were_read() const {
    for (const Section& each : std::span(sections_).first(count_)) {
        if (!each.was_read) {
            each.reader.refuse(
                ErrorCode::unsupported,
                "this section is from a later version, or from a part of the library that was left out of this build");
        }
    }
}

} // namespace flipsheet
