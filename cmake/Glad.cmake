find_program(FLIPSHEET_GLAD glad DOC "The generator of glad 2")

# flipsheet_glad(<folder> <extensions, apart by commas> [<option of glad's C generator>...])
# Writes include/glad/gl.h and src/gl.c for GL 3.3 core and ES 3.0. That happens while configuring, so that a linter
# finds the header before anything is built, and only when the arguments are new.
function(flipsheet_glad folder extensions)
    if(NOT FLIPSHEET_GLAD)
        flipsheet_missing(python3-glad "glad 2")
        return()
    endif()
    string(MD5 recipe "${extensions};${ARGN}")
    if(NOT EXISTS ${folder}/${recipe})
        file(REMOVE_RECURSE ${folder})
        execute_process(
            COMMAND ${FLIPSHEET_GLAD} --quiet --reproducible --api gl:core=3.3,gles2=3.0 --merge
                --extensions=${extensions} --out-path ${folder} c ${ARGN}
            RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log)
        if(failed)
            message(FATAL_ERROR "${FLIPSHEET_GLAD} failed. Set FLIPSHEET_GLAD to version 2 of glad, or, if you build "
                "only the library, to OFF.\n${log}")
        endif()
        file(TOUCH ${folder}/${recipe})
    endif()
endfunction()
