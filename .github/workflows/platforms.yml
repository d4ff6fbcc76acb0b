# Builds and tests on Windows with MSVC, and on macOS. This workflow has not been run.
name: platforms
on: [push, pull_request]
permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: windows-2022, triplet: x64-windows}
          - {os: macos-14, triplet: arm64-osx}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    steps:
      - name: Get the sources, and vcpkg at the baseline of vcpkg.json
        run: |
          git init -q .
          git fetch -q --depth 1 "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$GITHUB_SHA"
          git checkout -q FETCH_HEAD
          git clone -q --filter=tree:0 https://github.com/microsoft/vcpkg build/vcpkg
          git -C build/vcpkg checkout -q "$(jq -r '."builtin-baseline"' vcpkg.json)"
      - name: Install glad
        run: |
          pipx install glad2==2.0.8
      - name: Configure
        run: >
          cmake -S . -B build/platform -DCMAKE_BUILD_TYPE=Release -DFLIPSHEET_FETCH=OFF
          -DCMAKE_TOOLCHAIN_FILE="$GITHUB_WORKSPACE/build/vcpkg/scripts/buildsystems/vcpkg.cmake"
          -DVCPKG_TARGET_TRIPLET=${{ matrix.triplet }}
          -DCMAKE_RUNTIME_OUTPUT_DIRECTORY="$GITHUB_WORKSPACE/build/platform/bin"
      - name: Build
        run: cmake --build build/platform --config Release --parallel 4
      # These machines have no OpenGL 3.3, so it runs the test programs that draw nothing, or only their other tests.
      - name: Test
        run: |
          cd build/platform/bin
          [[ ! -d Release ]] || cd Release
          for part in anim atlas c font_import import map_import parallel particles platform pose scene sheet \
              sheet_file skeleton sprites text tilemap; do
              "./${part}_tests" --gtest_brief=1 \
                  --gtest_filter='-MapPixels.*:CApi.ARenderer*:SavedGames.OneOfFormatVersion1Looks*'
          done
