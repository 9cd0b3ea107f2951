// The texts that name a coordinate reference system.
#ifndef TR_GEO_CRS_H
#define TR_GEO_CRS_H

#include "geo/mercator.h"

typedef struct crs_reading {
    int epsg_code; // 0 for a PROJ string
    // Both are of WGS 84, or of a datum within a metre or two of it.
    bool is_degrees;  // plain longitude and latitude
    bool is_mercator; // a transverse one
    mercator mercator;
} crs_reading;

// Accepts "EPSG:CODE", and PROJ strings whose parameters are all numbers or names built into PROJ.
// The text may come from a stranger's saved file, and other forms can name files and URLs.
tread_status tr_crs_read(const char *text, crs_reading *reading, tread_error *error);

#endif
