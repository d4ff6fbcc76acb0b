#include "apps/cli/outputs.hpp"

#include <algorithm>
#include <locale>

namespace flipsheet::tool {

namespace fs = std::filesystem;

bool has_extension(const fs::path& file, std::string_view extension) {
    return std::ranges::equal(path_text(file.extension()), extension, {},
                              [](char c) { return std::tolower(c, std::locale::classic()); });
}

Outputs::Outputs(fs::path folder, const Sheet& source) : folder_(folder.empty() ? "." : std::move(folder)) {
    std::error_code failure;
    for (const fs::path& input : source.info.files) {
        inputs_.insert(fs::canonical(input, failure));
    }
    for (fs::path missing = folder_; missing.has_relative_path() && !exists(fs::symlink_status(missing, failure));
         missing = missing.parent_path()) {
        created_.push_back(missing);
    }
    try {
        if (fs::create_directories(folder_, failure); failure) {
            throw Error(ErrorCode::io,
                        concat("cannot create the folder '", path_text(folder_), "': ", failure.message()));
        }
        staged_.emplace(folder_);
    } catch (const Error&) {
        clean_up();
        throw;
    }
}

Outputs::~Outputs() { clean_up(); }

void Outputs::clean_up() noexcept {
    staged_.reset();
    for (const fs::path& folder : created_) {
        // This takes only a folder that is empty.
        std::error_code ignored;
        fs::remove(folder, ignored);
    }
}

void Outputs::add_name(const fs::path& name) {
    names_.insert(name);
    std::error_code failure;
    if (const fs::path real = fs::canonical(folder_ / name, failure); !failure && inputs_.contains(real)) {
        throw Error(ErrorCode::io, concat(path_text(folder_ / name),
                                          ": it is an input, and will not be overwritten; choose another --out"));
    }
}

void Outputs::write(const fs::path& name, std::string_view content) {
    add_name(name);
    at_place(path_text(folder_), [&] { staged_->write(name, content); });
}

void Outputs::write(const fs::path& name, const Image& png) {
    add_name(name);
    at_place(path_text(folder_), [&] { save_png(png, staged_->add(name)); });
}

void Outputs::commit() {
    at_place(path_text(folder_), [&] { staged_->commit(); });
}

void Outputs::commit_replacing(const std::vector<fs::path>& earlier) {
    std::error_code ignored;
    for (const fs::path& name : names_) {
        if (exists(fs::symlink_status(folder_ / name, ignored)) &&
            std::ranges::count(earlier, name, [](const fs::path& file) { return file.filename(); }) == 0) {
            throw Error(ErrorCode::io,
                        concat(path_text(folder_ / name), ": it is not from an earlier run with this --out, and will "
                                                          "not be overwritten; remove it, or choose another"));
        }
    }
    commit();
    for (const fs::path& file : earlier) {
        if (!names_.contains(file.filename()) && !inputs_.contains(fs::canonical(file, ignored))) {
            fs::remove(file, ignored);
        }
    }
}

} // namespace flipsheet::tool
