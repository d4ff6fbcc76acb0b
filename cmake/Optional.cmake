# The libraries that are used where they are installed, and are never downloaded. They often come without a CMake
# package, so they are found as files.

# flipsheet_find(<NAME> <library> <Debian package> <header> [<folder that it may be in>])
# Adds the package to `lacking` unless FLIPSHEET_<NAME>_DIR and FLIPSHEET_<NAME>_LIBRARY are found or given.
macro(flipsheet_find name library package header)
    find_path(FLIPSHEET_${name}_DIR ${header} PATH_SUFFIXES ${ARGN} DOC "The folder that holds ${header}")
    find_library(FLIPSHEET_${name}_LIBRARY NAMES ${library} lib${library})
    set(flipsheet_library_${name} ${library})
    set(flipsheet_package_${name} ${package})
    if(NOT FLIPSHEET_${name}_DIR OR NOT FLIPSHEET_${name}_LIBRARY)
        list(APPEND lacking ${package})
    endif()
endmacro()

# flipsheet_link_found(<NAME>...): links them to the library as imported targets, flipsheet::found_<library>.
# The installed package makes the same targets from what it finds on the machine where it is used.
function(flipsheet_link_found)
    foreach(name IN LISTS ARGN)
        set(library ${flipsheet_library_${name}})
        add_library(flipsheet::found_${library} UNKNOWN IMPORTED GLOBAL)
        set_target_properties(flipsheet::found_${library} PROPERTIES IMPORTED_LOCATION ${FLIPSHEET_${name}_LIBRARY})
        target_include_directories(flipsheet SYSTEM PRIVATE ${FLIPSHEET_${name}_DIR})
        target_link_libraries(flipsheet PRIVATE flipsheet::found_${library})
        if(NOT BUILD_SHARED_LIBS)
            set_property(GLOBAL APPEND PROPERTY FLIPSHEET_FOUND_LIBRARIES ${library})
            set_property(GLOBAL APPEND PROPERTY FLIPSHEET_FOUND_PACKAGES ${flipsheet_package_${name}})
            set_property(GLOBAL APPEND PROPERTY FLIPSHEET_PC_NAMES -l${library})
        endif()
    endforeach()
endfunction()

# What is installed is usually shared, so a standalone build takes it only when asked to.
set(wanted ON)
if(FLIPSHEET_STANDALONE)
    set(wanted OFF)
endif()

set(lacking "")
flipsheet_find(WEBP_DEMUX webpdemux libwebp-dev webp/demux.h)
flipsheet_find(WEBP webp libwebp-dev webp/decode.h)
cmake_dependent_option(FLIPSHEET_WEBP "Read WebP, through libwebp" ${wanted} "FLIPSHEET_IMPORT;NOT lacking" OFF)

set(lacking "")
flipsheet_find(ZSTD zstd libzstd-dev zstd.h)
cmake_dependent_option(FLIPSHEET_ZSTD "Read Tiled maps that are compressed with Zstandard, through libzstd" ${wanted}
    "FLIPSHEET_IMPORT;FLIPSHEET_TILEMAPS;NOT lacking" OFF)

set(lacking "")
flipsheet_find(HARFBUZZ harfbuzz libharfbuzz-dev hb.h harfbuzz)
flipsheet_find(FREETYPE freetype libfreetype-dev ft2build.h freetype2)
flipsheet_find(FRIBIDI fribidi libfribidi-dev fribidi.h fribidi)
flipsheet_find(UNIBREAK unibreak libunibreak-dev linebreak.h)
cmake_dependent_option(FLIPSHEET_TYPOGRAPHY "Read TrueType and OpenType, and lay text out by Unicode's rules" ${wanted}
    "FLIPSHEET_TEXT;NOT lacking" OFF)
if(FLIPSHEET_TEXT AND NOT FLIPSHEET_TYPOGRAPHY AND NOT FLIPSHEET_ANIM_ONLY)
    set(why "FLIPSHEET_TYPOGRAPHY is off")
    if(lacking)
        list(JOIN lacking ", " why)
        string(APPEND why " (or your system's equivalents) were not found")
    endif()
    message(NOTICE "flipsheet: ${why}. So TrueType and OpenType fonts cannot be loaded, text runs only from left to "
        "right, and lines break only at spaces and between ideographs. Bitmap fonts work.")
endif()
# An import library of MSVC's ends like a static one, so there the two cannot be told apart.
if(FLIPSHEET_TYPOGRAPHY AND FLIPSHEET_FRIBIDI_LIBRARY MATCHES "\\.(a|lib)$"
        AND NOT FLIPSHEET_FRIBIDI_LIBRARY MATCHES "\\.dll\\.a$")
    message(WARNING "flipsheet: FriBidi is under the LGPL, and ${FLIPSHEET_FRIBIDI_LIBRARY} may be a static library. "
        "If so, those who get your program must be able to link it with another FriBidi. "
        "Use a shared FriBidi, or set FLIPSHEET_TYPOGRAPHY off.")
endif()
