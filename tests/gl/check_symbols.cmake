# cmake -DNM=<nm> -DLIBRARY=<file> -P check_symbols.cmake
# Fails if the library offers or needs a global symbol of glad, stb, GL or a window system.
execute_process(COMMAND ${NM} -g ${LIBRARY} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
if(NOT symbols MATCHES "flipsheet8Renderer")
    message(FATAL_ERROR "${NM} does not list the symbols of ${LIBRARY}")
endif()
string(REGEX MATCHALL " [A-Za-z] _?(glad|GLAD|stb|glfw|w?e?gl[A-Z])[A-Za-z0-9_]*" foreign "${symbols}")
if(foreign)
    message(FATAL_ERROR "${LIBRARY} has symbols that could meet a host's: ${foreign}")
endif()
