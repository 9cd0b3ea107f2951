// Route files in each format, as people save them.
#include "oracle.h"

#include <tread/io/route_file.h>

#include <cpl_conv.h>

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

#define ON_GLOBE "origin: {latitude: 45, longitude: -13}\nlevel: [{box: [9000, 1, 9000]}]\n"
#define GPX(body) "<gpx version='1.1' xmlns='http://www.topografix.com/GPX/1/1'>" body "</gpx>"
#define POINTS(tag)                                                                                \
    "<" tag " lat='45.001' lon='-13.002'/><" tag " lon='-12.9985' lat='44.99'></" tag ">"
#define LINE "{\"type\": \"LineString\", \"coordinates\": [[-13.002, 45.001], [-12.9985, 44.99]]}"
#define FEATURES(list) "{\"type\": \"FeatureCollection\", \"features\": [" list "]}"

static uint64_t hash_with(const char *path, const char *text)
{
    char scenario[512];
    put_text(path, text);
    snprintf(scenario, sizeof scenario, ON_GLOBE "entities: [{type: human, route: {file: %s}}]",
             path);
    return hash_of(scenario);
}

static void assert_unread(const char *path, const char *text, const char *message)
{
    tread_route_file *file = NULL;
    put_text(path, text);
    assert_fails(tread_route_file_load(path, &file, &error), TREAD_BAD_DATA, message);
}

TEST(every_form_gives_the_route_of_its_points)
{
    static const char *const files[][2] = {
        {"a.gpx", GPX("<trk><trkseg>" POINTS("trkpt") "</trkseg></trk>")},
        {"a.GPX",
         "\n<?xml version='1.0' encoding='UTF-16'?>\r\n" GPX("<rte>" POINTS("rtept") "</rte>")},
        {"a.gpx", GPX("<!-- <wpt> -->" POINTS("wpt"))},
        {"a.gpx", GPX("<wpt lat='1' lon='2'/><trk/><rte>" POINTS("rtept") "</rte>")},
        {"a.geojson", LINE},
        {"a.json",
         "\xef\xbb\xbf{\"type\": \"Feature\", \"properties\": null, \"geometry\": " LINE "}"},
        {"a.csv", "latitude,longitude\n45.001,-13.002\n44.99,-12.9985"},
        {"a.csv", "\xef\xbb\xbfsep=;\r\nSunday's \"walk\r\n\r\nNote;LON (deg);Lat\r\n"
                  "\"a;\r\n\"\"b\"\"\";-13,002;45,001\r\n;;\r\nc; -12,9985 ;44,99;\r\n"},
        {"a.tsv", "lat_deg\tlng\n45.001\xc2\xb0 N\t13.002W\nlat_deg\tlng\n44.99\t\xe2\x88\x92"
                  "12.9985\n"},
        {"a.csv",
         "x,z,\"lat\",\"long\"\n0,0,\"45,001\",\"-13,002\"\n# home\n0,0,\"44,99\",\"-12,9985\"\n"},
    };
    uint64_t expected = hash_of(ON_GLOBE "entities: [{type: human, route: {points: [\n"
                                         "  {latitude: 45.001, longitude: -13.002},\n"
                                         "  {latitude: 44.99, longitude: -12.9985}]}}]");
    for (size_t i = 0; i < sizeof files / sizeof files[0]; i++) {
        if (hash_with(files[i][0], files[i][1]) != expected) {
            fail_msg("this gives another route: %s", files[i][1]);
        }
    }
    assert_int_equal(
        hash_with("a.csv", "z [m];y;X\n-2,5;9;1\n4;9;3,250\n"),
        hash_of(ON_GLOBE "entities: [{type: human, route: {points: [[1, -2.5], [3.25, 4]]}}]"));
}

TEST(geojson_in_a_projected_crs_lands_in_its_place)
{
    put_text("a.geojson",
             "{\"type\": \"FeatureCollection\", \"crs\": {\"type\": \"name\", \"properties\": "
             "{\"name\": \"EPSG:3857\"}}, \"features\": [{\"type\": \"Feature\", \"geometry\": "
             "{\"type\": \"Point\", \"coordinates\": [-1447000, 5622000]}}]}");
    tread_world *world = world_of(ON_GLOBE "entities: [{name: a, type: human, route: a.geojson}]");
    surveyor from = survey(world, "EPSG:3857");
    tread_position expected = to_world(&from, -1447000, 5622000);
    assert_near(entity_named(world, "a").position.x, expected.x, 0.001);
    assert_near(entity_named(world, "a").position.z, expected.z, 0.001);
    end_survey(&from);
    tread_world_destroy(world);
}

TEST(a_crs_that_is_a_link_is_not_fetched)
{
    int server = socket(AF_INET, SOCK_STREAM, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    assert_true(server >= 0 && bind(server, (struct sockaddr *)&address, size) == 0 &&
                listen(server, 1) == 0 &&
                getsockname(server, (struct sockaddr *)&address, &size) == 0);
    char text[512];
    snprintf(text, sizeof text,
             "{\"type\": \"FeatureCollection\", \"crs\": {\"type\": \"link\", \"properties\": "
             "{\"href\": \"http://127.0.0.1:%d/crs\"}}, \"features\": [{\"type\": \"Feature\", "
             "\"geometry\": " LINE "}]}",
             ntohs(address.sin_port));
    CPLSetConfigOption("GDAL_HTTP_TIMEOUT", "1");
    assert_unread("a.geojson", text, "only local files are read");
    assert_int_equal(poll(&(struct pollfd){.fd = server, .events = POLLIN}, 1, 0), 0);
    close(server);
}

TEST(a_track_is_chosen_by_name_or_number)
{
#define WITH(keys) FLOOR "entities: [{name: a, type: human, route: {file: a.csv" keys "}}]"
    put_text("a.csv", "track,x,z\nOut,1,0\nBack,5,0\nOut,2,0\nBack,6,0\n");
    tread_scenario *scenario = scenario_of(WITH(""));
    assert_contains(tread_scenario_warning(scenario, 0),
                    "2 tracks with points, and this takes track 0");
    tread_scenario_destroy(scenario);
    tread_world *world = world_of(WITH(", track: back"));
    assert_near(entity_named(world, "a").position.x, 5, 0);
    assert_int_equal(hash_of(WITH(", track: 1")), tread_world_hash(world));
    tread_world_destroy(world);
    assert_fails(try_scenario(WITH(", track: bak"), &scenario), TREAD_NOT_FOUND,
                 "did you mean \"Back\"");
    assert_fails(try_scenario(WITH(", track: 2"), &scenario), TREAD_BAD_DATA, "0 to 1");
}

TEST(faults_are_named_with_their_place)
{
    static const char *const files[][3] = {
        {"a.csv", "x,y\n1,2\n", "a.csv:1:1: no row names the columns"},
        {"a.csv", "lat,lon\n45,13\n95,13\n", "a.csv:3:1: latitude is 95"},
        {"a.csv", "lat,lon\n45,13\n45,l3\n", "a.csv:3:4: longitude \"l3\" is not a number"},
        {"a.csv", "lat,lon,name\n45,,hut\n", "a.csv:2:4: this row has no longitude"},
        {"a.csv", "lat,lon\n45,1,13,2\n", "a.csv:2:6: this row has more cells"},
        {"a.csv", "lat,lon,latitude\n", "a.csv:1:9: this is a second column of latitude"},
        {"a.csv", "x,z\n\"1,250\",3\n", "a.csv:2:1: this comma may mark decimals or thousands"},
        {"a.csv", "x;z\n1.250;3,5\n", "use one decimal mark"},
        {"a.csv", "x,z,note\n1,2,\"open\n3,4,\n", "a.csv:2:5: this quote is never closed"},
        {"a.csv", "x (ft),z (ft)\n1,2\n", "no row names"},
        {"a.csv", "x,z\n", "a.csv: it has no points"},
        {"a.gpx", GPX("<trk><trkseg>\n<trkpt lat='45,3' lon='2'/></trkseg></trk>"),
         "a.gpx:2:1: lat is \"45,3\""},
        {"a.gpx", GPX("<trk><trkseg>\n<trkpt lat='45'/></trkseg></trk>"), "this point has no lon"},
        {"a.gpx", "<gpx version='1.1'><trk><trkseg>" POINTS("trkpt"), "not sound GPX"},
        {"a.geojson", "{\"type\": \"LineString\",\n\"coordinates\": [[1, 2] [3, 4]]}",
         "a.geojson:2:24:"},
        {"a.geojson", "{\"type\": \"LineString\", \"coordinates\": [[35, 139]]}",
         "longitude, then latitude"},
        {"a.geojson", "{\"type\": \"LineString\", \"coordinates\": [[1, 2], [3, \"x\"]]}",
         "a.geojson: coordinates[1] must be [longitude, latitude]"},
        {"a.geojson", "{\"type\": \"MultiLineString\", \"coordinates\": [[[1, 2]], [[3]]]}",
         "coordinates[1][0] must be"},
        {"a.geojson",
         "{\"type\": \"FeatureCollection\", \"features\": [{\"type\": \"Feature\", \"geometry\": "
         "{\"type\": \"LineStrng\"}}]}",
         "features[0].geometry.type: unknown geometry"},
        {"a.geojson", FEATURES(LINE), "features[0].type must be \"Feature\""},
        {"a.geojson", FEATURES("{\"type\": \"Feature\", \"geometrie\": " LINE "}"),
         "features[0].geometry is missing"},
        {"a.csv", "lat,lon\nNaN,13\n", "latitude \"NaN\" is not a number"},
        {"a.kml", "", "a route file ends in"},
    };
    for (size_t i = 0; i < sizeof files / sizeof files[0]; i++) {
        assert_unread(files[i][0], files[i][1], files[i][2]);
    }
}

TEST(a_feature_keeps_its_name_in_any_letter_case)
{
    put_text("a.geojson", FEATURES("{\"type\": \"FEATURE\", \"properties\": {\"name\": \"Ridge\"}, "
                                   "\"geometry\": " LINE "}"));
    assert_int_equal(
        hash_of(ON_GLOBE "entities: [{type: human, route: {file: a.geojson, track: Ridge}}]"),
        hash_with("b.geojson", LINE));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(every_form_gives_the_route_of_its_points),
        IN_FOLDER(geojson_in_a_projected_crs_lands_in_its_place),
        IN_FOLDER(a_crs_that_is_a_link_is_not_fetched),
        IN_FOLDER(a_track_is_chosen_by_name_or_number),
        IN_FOLDER(faults_are_named_with_their_place),
        IN_FOLDER(a_feature_keeps_its_name_in_any_letter_case),
    };
    return cmocka_run_group_tests(tests, start_gdal, NULL);
}
