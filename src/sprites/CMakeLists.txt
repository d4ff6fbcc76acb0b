target_sources(flipsheet PRIVATE bulk_write.cpp history.cpp kernels.cpp sprites.cpp
    store/buckets.cpp store/chunk.cpp store/compaction.cpp store/crowd_rows.cpp
    store/handles.cpp store/row_mask.cpp store/sheet_table.cpp store/shelf.cpp
    store/sprite_store.cpp
    shapes/part.cpp shapes/picture.cpp shapes/repeats.cpp shapes/shape_pool.cpp
    hierarchy/families.cpp hierarchy/links.cpp hierarchy/masks.cpp hierarchy/world.cpp
    visibility/culler.cpp visibility/projection.cpp visibility/radii.cpp visibility/spatial_index.cpp
    order/key_sort.cpp order/section.cpp order/section_decorations.cpp order/section_shapes.cpp order/view.cpp
    instances/common_decoration.cpp instances/host_instances.cpp instances/instance_writer.cpp
    instances/mesh_records.cpp instances/streams.cpp
    queries/frame_geometry.cpp queries/picker.cpp queries/queries.cpp)
if(FLIPSHEET_HIGHWAY)
    target_sources(flipsheet PRIVATE kernels_vector.cpp)
endif()
