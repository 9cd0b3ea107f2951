// What a node's `extras` say to Tread. Blender writes an object's custom properties there.
#ifndef TR_IO_MESH_GLTF_EXTRAS_H
#define TR_IO_MESH_GLTF_EXTRAS_H

#include <tread/feature.h>

#include <jansson.h>

// The fields of a feature that extras can set.
typedef enum feature_setting {
    SETTING_HEADING,
    SETTING_WIDTH,
    SETTING_SPACING,
    SETTING_RADIUS,
    SETTING_SAG,
    SETTING_COUNT
} feature_setting;

// The JSON owns what these point to. All zeros says nothing.
typedef struct node_extras {
    // A node's own.
    bool is_feature;
    tread_feature_type type;
    // These pass down to its children.
    bool in_feature; // it is one, or lies under one
    bool passable;   // it has no collision
    const char *material;
    uint32_t material_node;                // which named that
    const json_t *settings[SETTING_COUNT]; // unchecked until a feature uses them
} node_extras;

// Reads the extras of a node's mesh and then its own, on top of what its parent's pass down.
tread_status tr_extras_read(const json_t *root, uint32_t node, const node_extras *parent,
                            node_extras *extras, tread_error *error);
// Writes the settings that are given into a def, and leaves its other fields alone.
tread_status tr_extras_apply(const node_extras *extras, tread_feature_def *def, tread_error *error);

#endif
