// Terrains that GDAL writes from a formula, and where they land by PROJ.
#include "oracle.h"

#include <tread/io/globe.h>
#include <tread/io/terrain.h>

// Planes, which resampling and filling must keep. The first has whole heights at 3" samples.
static double by_degrees(double longitude, double latitude)
{
    return 100 + 1200 * (longitude - 13) + 2400 * (latitude - 45);
}

static double by_metres(double easting, double northing)
{
    return 50 + 0.1 * (easting - 500000) + 0.05 * (northing - 5000000);
}

static double with_a_hole(double easting, double northing)
{
    return hypot(easting - 500200, northing - 5000200) < 100 ? -1 : by_metres(easting, northing);
}

static double by_pixels(double column, double row)
{
    return 30000 + 1000 * column + 10 * row;
}

static double fifty(double x, double y)
{
    (void)x, (void)y;
    return 50;
}

#define UTM_TILE .crs = "EPSG:32633", .columns = 40, .rows = 40, .north = 5000400, .cell = 10
#define DEGREE_TILE                                                                                \
    .crs = "EPSG:4326", .columns = 1201, .rows = 1201, .west = 13 - 0.5 / 1200,                    \
    .north = 46 + 0.5 / 1200, .cell = 1.0 / 1200, .type = GDT_Int16, .value = by_degrees

static void assert_height(const tread_world *world, const char *crs, double x, double y,
                          double height, double tolerance)
{
    surveyor from = survey(world, crs);
    assert_near(ground_at(world, to_world(&from, x, y)).point.y, height, tolerance);
    end_survey(&from);
}

TEST(geographic_grids_are_projected_to_metres)
{
    put_raster("a.dt1", .driver = "DTED", DEGREE_TILE);
    put_raster("N45E013.hgt", .driver = "SRTMHGT", DEGREE_TILE);
    tread_world *world = world_of("level: [{terrain: a.dt1}]");
    // The plane rises 2.6 cm in a metre, so this also bounds the error of place.
    for (int i = 0; i < 9; i++) {
        double longitude = 13.01 + 0.49 * (i % 3), latitude = 45.01 + 0.49 * floor(i / 3.0);
        assert_height(world, "EPSG:4326", longitude, latitude, by_degrees(longitude, latitude),
                      0.005);
    }
    assert_near(ground_at(world, (tread_position){0}).point.y, by_degrees(13.5, 45.5), 0.001);
    assert_int_equal(hash_of("level: [{terrain: n45e013.HGT}]"), tread_world_hash(world));
    tread_world_destroy(world);
}

TEST(a_projected_grid_keeps_its_samples_with_its_centre_at_its_position)
{
    put_raster("a.tif", UTM_TILE, .west = 500000, .value = by_metres);
    tread_world *world = world_of("level: [{terrain: a.tif, position: [1000, 0, -70]}]");
    assert_near(ground_at(world, (tread_position){1000, 0, -70}).point.y, 80, 0.001);
    assert_near(ground_at(world, (tread_position){1100, 0, -90}).point.y, 91, 0.001);
    assert_height(world, "EPSG:32633", 500010, 5000390, by_metres(500010, 5000390), 0.001);
    tread_world_destroy(world);
}

TEST(with_an_origin_a_terrain_lies_where_it_belongs)
{
    put_raster("a.asc", .driver = "AAIGrid", UTM_TILE, .west = 500000, .value = by_metres);
    tread_world *world = world_of("origin: {latitude: 45, longitude: 14.7}\n"
                                  "level: [{terrain: a.asc}]");
    assert_height(world, "EPSG:32633", 500050, 5000350, by_metres(500050, 5000350), 0.002);
    tread_world_destroy(world);
}

TEST(a_saved_world_keeps_its_crs_and_geoid_offset)
{
    put_raster("a.tif", UTM_TILE, .west = 500000, .value = by_metres);
    tread_scenario *scenario =
        scenario_of("origin: {geoid_offset: 44.5}\nlevel: [{terrain: a.tif}]");
    tread_buffer bytes = {0};
    tread_file *file = NULL;
    tread_world *world = NULL;
    assert_ok(tread_scenario_pack(scenario, 0, &bytes, &error));
    assert_ok(tread_file_open(bytes.data, bytes.size, NULL, &file, &error));
    assert_ok(tread_world_create(NULL, NULL, &world, &error));
    assert_ok(tread_file_seek(file, world, 0, &error));
    tread_map map;
    assert_true(tread_world_get_map(world, &map, sizeof map));
    assert_string_equal(map.crs, "EPSG:32633");
    assert_near(map.geoid_offset, 44.5, 0);
    assert_near(map.easting, 500200, 0);
    assert_near(map.northing, 5000200, 0);
    tread_world_destroy(world);
    tread_file_close(file);
    tread_buffer_free(&bytes);
    tread_scenario_destroy(scenario);
}

TEST(voids_are_filled_smoothly_and_counted)
{
    put_raster("a.tif", UTM_TILE, .west = 500000, .value = with_a_hole, .no_data = -1);
    tread_scenario *scenario = scenario_of("level: [{terrain: a.tif}]");
    // The cell centres within a circle of radius 10.
    assert_contains(tread_scenario_warning(scenario, 0), "filled 316 voids among 1600 samples");
    tread_world *world = start_of(scenario);
    for (int x = -90; x <= 90; x += 15) {
        assert_near(ground_at(world, (tread_position){x, 0, 20}).point.y,
                    by_metres(500200 + x, 5000180), 0.1);
    }
    tread_world_destroy(world);
    tread_scenario_destroy(scenario);
}

TEST(tiles_join_without_a_seam)
{
    put_raster("west.tif", UTM_TILE, .west = 500000, .value = by_metres);
    put_raster("east.tif", UTM_TILE, .west = 500400, .value = by_metres);
    put_raster("askew.tif", UTM_TILE, .west = 500403, .value = by_metres);
    tread_world *world = world_of("level: [{terrain: [east.tif, west.tif]}]");
    assert_near(ground_at(world, (tread_position){0}).point.y, by_metres(500400, 5000200), 0.001);
    tread_world_destroy(world);
    tread_scenario *scenario = scenario_of("level: [{terrain: east.tif}, {terrain: west.tif}]");
    assert_contains(tread_scenario_warning(scenario, 0), "list them in one entry");
    tread_scenario_destroy(scenario);
    assert_fails(try_scenario("level: [{terrain: [west.tif, askew.tif]}]", &scenario),
                 TREAD_BAD_DATA, "their samples do not line up");
}

TEST(a_picture_needs_its_scales)
{
    put_raster("a.png", .driver = "PNG", .columns = 11, .rows = 11, .type = GDT_UInt16,
               .value = by_pixels);
    tread_scenario *scenario = NULL;
    assert_fails(try_scenario("level: [{terrain: a.png}]", &scenario), TREAD_BAD_DATA,
                 "give cell_size");
    assert_fails(try_scenario("level: [{terrain: a.png, cell_size: 2}]", &scenario), TREAD_BAD_DATA,
                 "give height_scale");
    tread_world *world =
        world_of("level: [{terrain: a.png, cell_size: 2, height_scale: 0.001, height_offset: 5}]");
    assert_near(ground_at(world, (tread_position){4, 0, -8}).point.y, 5 + 37.01, 0.001);
    assert_false(tread_world_get_map(world, NULL, 0));
    tread_world_destroy(world);
}

// Long Island's is a Lambert map in US survey feet, which only GDAL converts.
TEST(feet_become_metres)
{
#define FEET_TILE                                                                                  \
    .crs = "EPSG:2263", .columns = 11, .rows = 11, .west = 1e6, .north = 2e5, .cell = 100,         \
    .value = fifty
    put_raster("bare.tif", FEET_TILE);
    put_raster("feet.tif", FEET_TILE, .unit = "ft");
    tread_scenario *scenario = NULL;
    assert_fails(try_scenario("level: [{terrain: bare.tif}]", &scenario), TREAD_BAD_DATA,
                 "height_scale: 0.3048");
    tread_world *world =
        world_of("level: [{terrain: feet.tif}]\n"
                 "entities: [{name: a, type: human, position: {latitude: 40.7145, longitude: "
                 "-73.9405}}]");
    surveyor from = survey(world, "EPSG:4326");
    tread_position expected = to_world(&from, -73.9405, 40.7145);
    tread_position position = entity_named(world, "a").position;
    assert_near(hypot(position.x - expected.x, position.z - expected.z), 0, 0.001);
    assert_near(position.y, 15.24, 0.001);
    assert_near(from.map.easting, 1000550 * 1200.0 / 3937, 0.001);
    end_survey(&from);
    tread_world_destroy(world);
}

// East of 15.0025 E, which is near the tile's middle.
static double cover(double longitude, double latitude)
{
    (void)latitude;
    return longitude < 15.0025 ? 10 : longitude < 15.0040 ? 80 : 7;
}

TEST(a_soil_raster_in_another_crs_gives_the_materials)
{
    put_raster("a.tif", UTM_TILE, .west = 500000, .value = fifty);
    put_raster("cover.tif", .crs = "EPSG:4326", .columns = 100, .rows = 100, .west = 14.998,
               .north = 45.16, .cell = 0.0001, .type = GDT_Byte, .value = cover);
    tread_scenario *scenario = scenario_of(
        "level: [{terrain: a.tif, material: sand,\n"
        "  soil: {file: cover.tif, materials: {10: bog, 80: deep_water}}}]\n"
        "entities: [{name: a, type: human, position: [-150, 0], heading_deg: 90, inputs: "
        "[{speed: 3}]}]");
    assert_contains(tread_scenario_warning(scenario, 0), "no material, such as 7");
    tread_world *world = start_of(scenario);
    play_to(scenario, world, 600);
    assert_near(entity_named(world, "a").position.x, -150 + 10 * 3 * 0.745, 0.02);
    play_to(scenario, world, 6000);
    surveyor from = survey(world, "EPSG:4326");
    assert_near(entity_named(world, "a").position.x, to_world(&from, 15.0025, 45.155).x, 5.5);
    end_survey(&from);
    tread_world_destroy(world);
    tread_scenario_destroy(scenario);
}

static void assert_unread(const char *path, tread_status status, const char *message)
{
    tread_terrain *terrain = NULL;
    assert_fails(tread_terrain_load(&path, 1, NULL, &terrain, &error), status, message);
}

#define GRID_HEAD "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 5\n"

TEST(an_ascii_grid_is_read_as_people_save_it_and_refused_when_mistyped)
{
    put_text("a.asc", GRID_HEAD "1 2.5 3\n4 5 6\n");
    uint64_t clean = hash_of("level: [{terrain: a.asc}]");
    put_text("a.asc", "\xef\xbb\xbf\r\n NCOLS\t3\r\nNROWS 2\r\n\r\nXLLCORNER 0\r\nYLLCORNER 0\r\n"
                      "CELLSIZE 5,0\r\n1 2,5 3 4\r\n5 6");
    assert_int_equal(hash_of("level: [{terrain: a.asc}]"), clean);
    put_text("a.asc", GRID_HEAD "1 2 3\n4 5o 6\n");
    assert_unread("a.asc", TREAD_BAD_DATA, "a.asc:7:3: \"5o\" is not a number");
    put_text("a.asc", GRID_HEAD "1 2 3 3\n4 5 6\n");
    assert_unread("a.asc", TREAD_BAD_DATA, "more values than ncols 3 by nrows 2");
    put_text("a.asc", GRID_HEAD "1 2 3\n4 5\n");
    assert_unread("a.asc", TREAD_BAD_DATA, "ends after 5 values");
    put_text("a.asc", GRID_HEAD "nodata_valu 1\n1 2 3\n4 5 6\n");
    assert_unread("a.asc", TREAD_BAD_DATA, "did you mean \"nodata_value\"");
}

TEST(only_sound_local_files_of_the_listed_formats_are_read)
{
    put_raster("a.tif", UTM_TILE, .west = 500000, .value = by_metres);
    put_raster("erdas.tif", .driver = "HFA", UTM_TILE, .west = 500000, .value = by_metres);
    assert_unread("erdas.tif", TREAD_BAD_DATA, "not a sound GeoTIFF");
    put_text("virtual.tif",
             "<VRTDataset rasterXSize='40' rasterYSize='40'><VRTRasterBand dataType='Float32'>"
             "<SimpleSource><SourceFilename>a.tif</SourceFilename></SimpleSource>"
             "</VRTRasterBand></VRTDataset>");
    assert_unread("virtual.tif", TREAD_BAD_DATA, "not a sound GeoTIFF");
    assert_unread("/vsisubfile/0_,a.tif", TREAD_NOT_FOUND, "a.tif");
    assert_int_equal(truncate("a.tif", 3000), 0);
    assert_unread("a.tif", TREAD_BAD_DATA, "a.tif: it is damaged or cut short");
    GDALClose(GDALCreate(GDALGetDriverByName("GTiff"), "vast.tif", 20000, 20000, 1, GDT_Byte,
                         (char *[]){"SPARSE_OK=YES", "TILED=YES", NULL}));
    assert_unread("vast.tif", TREAD_LIMIT, "20000 by 20000");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(geographic_grids_are_projected_to_metres),
        IN_FOLDER(a_projected_grid_keeps_its_samples_with_its_centre_at_its_position),
        IN_FOLDER(with_an_origin_a_terrain_lies_where_it_belongs),
        IN_FOLDER(a_saved_world_keeps_its_crs_and_geoid_offset),
        IN_FOLDER(voids_are_filled_smoothly_and_counted),
        IN_FOLDER(tiles_join_without_a_seam),
        IN_FOLDER(a_picture_needs_its_scales),
        IN_FOLDER(feet_become_metres),
        IN_FOLDER(a_soil_raster_in_another_crs_gives_the_materials),
        IN_FOLDER(an_ascii_grid_is_read_as_people_save_it_and_refused_when_mistyped),
        IN_FOLDER(only_sound_local_files_of_the_listed_formats_are_read),
    };
    return cmocka_run_group_tests(tests, start_gdal, NULL);
}
