# Gathers the ```cpp blocks of `pages` in the file `out`. A block with an #include is compiled as it is. Any other gets
# a namespace of its own, with only what docs/README.md says that the examples assume. If it defines no function, it is
# made the body of one.
set(code "#include <flipsheet/flipsheet.hpp>\n\n#include <cmath>\n#include <iostream>\n")
set(count 0)
foreach(page IN LISTS pages)
    file(READ ${page} rest)
    while(rest MATCHES "```cpp\n([^`]*)```(.*)")
        set(block "${CMAKE_MATCH_1}")
        set(rest "${CMAKE_MATCH_2}")
        math(EXPR count "${count} + 1")
        if(block MATCHES "#include")
            string(REPLACE "int main(" "int main_${count}(" block "${block}")
        else()
            if(NOT "\n${block}" MATCHES "\n[A-Za-z][A-Za-z0-9_:<>]* [a-z_]+\\([^;{]*\\) {")
                set(block "void statements() {\n${block}}\n")
            endif()
            string(CONCAT block "namespace block_${count} {\n"
                "using namespace flipsheet;\nusing namespace std::chrono_literals;\n${block}}\n")
        endif()
        string(APPEND code "\n// ${page}\n${block}")
    endwhile()
endforeach()
file(WRITE ${out} "${code}")
