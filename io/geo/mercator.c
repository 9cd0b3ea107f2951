// Krüger's series to the fourth order, as set out in Karney, "Transverse Mercator with an accuracy
// of a few nanometers" (2011). The ellipsoid is mapped conformally onto a sphere, the sphere is
// projected exactly, and a series in the complex north + i east makes the meridian true to length.
#include "geo/mercator.h"

#include <complex.h>
#include <math.h>

#define N1 (WGS84_FLATTENING / (2 - WGS84_FLATTENING))
#define N2 (N1 * N1)
#define N3 (N2 * N1)
#define N4 (N2 * N2)

enum {
    ORDER = 4
};

// Of the circle that is as long as a meridian (m).
static const double MEAN_RADIUS = WGS84_RADIUS / (1 + N1) * (1 + N2 / 4 + N4 / 64);
// In radii from the meridian. The terms left out come to millimetres here, and micrometres at half.
static const double REACH = 1;

static const double SPHERE_TO_MAP[ORDER] = {
    N1 / 2 - 2 * N2 / 3 + 5 * N3 / 16 + 41 * N4 / 180,
    13 * N2 / 48 - 3 * N3 / 5 + 557 * N4 / 1440,
    61 * N3 / 240 - 103 * N4 / 140,
    49561 * N4 / 161280,
};
static const double MAP_TO_SPHERE[ORDER] = {
    -N1 / 2 + 2 * N2 / 3 - 37 * N3 / 96 + N4 / 360,
    -N2 / 48 - N3 / 15 + 437 * N4 / 1440,
    -17 * N3 / 480 + 37 * N4 / 840,
    -4397 * N4 / 161280,
};
static const double SPHERE_TO_LATITUDE[ORDER] = {
    2 * N1 - 2 * N2 / 3 - 2 * N3 + 116 * N4 / 45,
    7 * N2 / 3 - 8 * N3 / 5 - 227 * N4 / 45,
    56 * N3 / 15 - 136 * N4 / 35,
    4279 * N4 / 630,
};

// z + sum of terms[j] sin(2 (j + 1) z), and its derivative, by Clenshaw's recurrence.
static double complex add_series(const double terms[ORDER], double complex z, double complex *slope)
{
    double rise = exp(2 * cimag(z));
    double even = (rise + 1 / rise) / 2;
    double odd = (rise - 1 / rise) / 2;
    double sine = sin(2 * creal(z));
    double cosine = cos(2 * creal(z));
    double complex twice_cosine = 2 * (cosine * even - sine * odd * I);
    double complex sums[2] = {0};
    double complex slopes[2] = {0};
    for (int j = ORDER; j > 0; j--) {
        sums[j % 2] = terms[j - 1] + twice_cosine * sums[1 - j % 2] - sums[j % 2];
        slopes[j % 2] = 2 * j * terms[j - 1] + twice_cosine * slopes[1 - j % 2] - slopes[j % 2];
    }
    *slope = 1 + twice_cosine / 2 * slopes[1] - slopes[0];
    return z + (sine * even + cosine * odd * I) * sums[1];
}

static double latitude_from_sphere(double sine, double cosine)
{
    double twice_cosine = 2 * (cosine - sine) * (cosine + sine);
    double sums[2] = {0};
    for (int j = ORDER; j > 0; j--) {
        sums[j % 2] = SPHERE_TO_LATITUDE[j - 1] + twice_cosine * sums[1 - j % 2] - sums[j % 2];
    }
    return atan2(sine, cosine) + 2 * sine * cosine * sums[1];
}

static double length_of(double a, double b)
{
    return sqrt(a * a + b * b);
}

// The tangent of the latitude on the sphere, from that on the ellipsoid.
static double tangent_on_sphere(double tangent)
{
    double eccentricity = sqrt(WGS84_ECCENTRICITY_SQUARED);
    double secant = length_of(1, tangent);
    double shift = sinh(eccentricity * atanh(eccentricity * tangent / secant));
    return tangent * length_of(1, shift) - shift * secant;
}

// `turn` is the step on the map, in mean radii, for a step north along the ellipsoid that is as
// long as the radius of the place's parallel. `tangent` is that of its latitude.
static void orient(const mercator *map, double complex turn, double tangent,
                   tread_globe_place *place)
{
    double parallel = WGS84_RADIUS / sqrt(1 + (1 - WGS84_ECCENTRICITY_SQUARED) * tangent * tangent);
    place->north = carg(turn);
    place->scale = map->scale * MEAN_RADIUS * length_of(creal(turn), cimag(turn)) / parallel;
}

bool tr_mercator_to_map(const mercator *map, tread_globe_place *place, map_point *point)
{
    double tangent = tan(place->latitude);
    double rise = tangent_on_sphere(tangent);
    double sine = sin(place->longitude - map->meridian);
    double cosine = cos(place->longitude - map->meridian);
    double apart = length_of(rise, cosine);
    double complex on_sphere = atan2(rise, cosine) + asinh(sine / apart) * I;
    double complex slope = 0;
    double complex on_map = add_series(SPHERE_TO_MAP, on_sphere, &slope);
    *point = (map_point){map->easting + map->scale * MEAN_RADIUS * cimag(on_map),
                         map->northing + map->scale * MEAN_RADIUS * creal(on_map)};
    double complex turn = (length_of(1, rise) * cosine - rise * sine * I) / (apart * apart);
    orient(map, slope * turn, tangent, place);
    return fabs(cimag(on_sphere)) <= REACH && fabs(place->latitude) <= M_PI_2;
}

bool tr_mercator_to_globe(const mercator *map, map_point point, tread_globe_place *place)
{
    double radius = map->scale * MEAN_RADIUS;
    double complex on_map =
        (point.northing - map->northing) / radius + (point.easting - map->easting) / radius * I;
    double complex slope = 0;
    double complex on_sphere = add_series(MAP_TO_SPHERE, on_map, &slope);
    double sine = sin(creal(on_sphere));
    double cosine = cos(creal(on_sphere));
    double odd = sinh(cimag(on_sphere));
    double even = length_of(1, odd);
    place->latitude = latitude_from_sphere(sine / even, length_of(odd, cosine) / even);
    place->longitude = remainder(map->meridian + atan2(odd, cosine), 2 * M_PI);
    orient(map, (cosine * even - sine * odd * I) / slope, tan(place->latitude), place);
    return fabs(cimag(on_map)) <= 1.01 * REACH && fabs(creal(on_map)) <= M_PI;
}

mercator tr_mercator_make(double latitude, double meridian, double scale, map_point origin)
{
    mercator map = {meridian, scale, origin.easting, 0};
    map_point point;
    tr_mercator_to_map(&map, &(tread_globe_place){.latitude = latitude, .longitude = meridian},
                       &point);
    map.northing = origin.northing - point.northing;
    return map;
}
