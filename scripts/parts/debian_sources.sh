# shellcheck shell=bash
sources=${root:?}/build/cross/sources

# fetch_sources PACKAGE...: unpacks Debian's source packages in $sources.
# It leaves the machine's own settings of apt alone.
fetch_sources() {
    local package release apt=$root/build/cross/apt
    local options=(-qq -o "Dir::Etc::SourceList=$apt/sources.list" -o "Dir::Etc::SourceParts=$apt/none"
        -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt" -o "APT::Sandbox::User=$(id -un)")
    for package in "$@"; do
        [[ -d $sources/$package ]] && continue
        if [[ ! -f $apt/updated ]]; then
            mkdir -p "$apt"/{none,lists/partial} "$sources"
            release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
            # shellcheck disable=SC2016 # apt fills these in.
            apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
                'Identifier: Packages' "Release: $release" | sort -u >"$apt/sources.list"
            apt-get "${options[@]}" update
            touch "$apt/updated"
        fi
        rm -rf "${apt:?}/$package"
        (cd "$apt" && apt-get "${options[@]}" source --download-only "$package" &&
            dpkg-source -q --no-copy -x "$package"_*.dsc "$package" >/dev/null 2>&1)
        mv "$apt/$package" "$sources"
    done
}
