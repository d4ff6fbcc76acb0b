target_sources(flipsheet PRIVATE kernels.cpp sprites.cpp
    hierarchy/hierarchy.cpp hierarchy/resolve.cpp
    parts/edit_parts.cpp parts/panel_layout.cpp parts/placement.cpp
    store/buckets.cpp store/bulk_write.cpp store/chunk.cpp store/compaction.cpp store/handles.cpp store/row_mask.cpp
    store/sheet_table.cpp store/sprite_store.cpp
    view/culler.cpp view/draw_list.cpp view/host_instances.cpp view/instance_writer.cpp view/key_sort.cpp
    view/part_list.cpp view/picker.cpp view/projection.cpp view/queries.cpp view/shapes.cpp
    view/spatial_index.cpp view/sprite_writer.cpp view/view.cpp)
if(FLIPSHEET_HIGHWAY)
    target_sources(flipsheet PRIVATE kernels_vector.cpp)
endif()
