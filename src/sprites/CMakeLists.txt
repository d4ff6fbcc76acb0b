target_sources(flipsheet PRIVATE groups.cpp kernels.cpp ordering.cpp picking.cpp radix_sort.cpp sight.cpp sprites.cpp view.cpp)
if(FLIPSHEET_HIGHWAY)
    target_sources(flipsheet PRIVATE kernels_vector.cpp)
endif()
