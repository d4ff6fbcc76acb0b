# Installs BUILD, moves the prefix, then builds and runs the consumer against it, all within WORK.
file(REMOVE_RECURSE ${WORK})
file(COPY ${CMAKE_CURRENT_LIST_DIR}/project DESTINATION ${WORK})
execute_process(COMMAND ${CMAKE_COMMAND} --install ${BUILD} --config "${CONFIG}" --prefix ${WORK}/installed
    OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
file(RENAME ${WORK}/installed "${WORK}/moved away")
execute_process(COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test ${WORK}/project ${WORK}/build
    --build-generator ${GENERATOR} --build-options -DCMAKE_CXX_COMPILER=${COMPILER} "-Dflipsheet_ROOT=${WORK}/moved away"
    --test-command consumer COMMAND_ERROR_IS_FATAL ANY)
