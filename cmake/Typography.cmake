# FreeType, HarfBuzz, FriBidi and libunibreak, which are optional together, and are never downloaded.
set(typography_names FREETYPE HARFBUZZ FRIBIDI UNIBREAK)
set(typography_headers ft2build.h hb.h fribidi.h linebreak.h)
set(typography_folders freetype2 harfbuzz fribidi .)
set(typography_libraries freetype harfbuzz fribidi unibreak)
set(typography_packages libfreetype-dev libharfbuzz-dev libfribidi-dev libunibreak-dev)
foreach(name header folder library package IN ZIP_LISTS
        typography_names typography_headers typography_folders typography_libraries typography_packages)
    find_path(FLIPSHEET_${name}_DIR ${header} PATH_SUFFIXES ${folder} DOC "The folder that holds ${header}")
    find_library(FLIPSHEET_${name}_LIBRARY ${library})
    if(NOT FLIPSHEET_${name}_DIR OR NOT FLIPSHEET_${name}_LIBRARY)
        list(APPEND typography_missing ${package})
    endif()
endforeach()

cmake_dependent_option(FLIPSHEET_TYPOGRAPHY "Read TrueType and OpenType, and lay text out by Unicode's rules" ON
    "FLIPSHEET_TEXT;NOT typography_missing" OFF)
if(FLIPSHEET_TEXT AND NOT FLIPSHEET_TYPOGRAPHY AND NOT FLIPSHEET_ANIM_ONLY)
    set(why "FLIPSHEET_TYPOGRAPHY is off")
    if(typography_missing)
        list(JOIN typography_missing ", " why)
        string(APPEND why " (or your system's equivalents) were not found")
    endif()
    message(NOTICE "flipsheet: ${why}. So TrueType and OpenType fonts cannot be loaded, text runs only from left to "
        "right, and lines break only at spaces and between ideographs. Bitmap fonts work.")
endif()
# An import library of MSVC's ends like a static one, so there the two cannot be told apart.
if(FLIPSHEET_TYPOGRAPHY AND FLIPSHEET_FRIBIDI_LIBRARY MATCHES "\\.(a|lib)$" AND NOT FLIPSHEET_FRIBIDI_LIBRARY MATCHES "\\.dll\\.a$")
    message(WARNING "flipsheet: FriBidi is under the LGPL, and ${FLIPSHEET_FRIBIDI_LIBRARY} may be a static library. "
        "If so, those who get your program must be able to link it with another FriBidi. "
        "Use a shared FriBidi, or set FLIPSHEET_TYPOGRAPHY off.")
endif()

function(flipsheet_link_typography)
    target_compile_definitions(flipsheet PRIVATE FLIPSHEET_HAS_TYPOGRAPHY=$<BOOL:${FLIPSHEET_TYPOGRAPHY}>)
    foreach(name library IN ZIP_LISTS typography_names typography_libraries)
        if(FLIPSHEET_TYPOGRAPHY)
            target_include_directories(flipsheet SYSTEM PRIVATE ${FLIPSHEET_${name}_DIR})
            target_link_libraries(flipsheet PRIVATE
                $<BUILD_INTERFACE:${FLIPSHEET_${name}_LIBRARY}> $<INSTALL_INTERFACE:${library}>)
        endif()
    endforeach()
endfunction()
