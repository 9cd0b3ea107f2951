// Between the world's axes and the Earth-centred ones, at an entity's own place.
#include "dis/motion.h"
#include "dis/vectors.h"

// WGS 84
static const double EQUATORIAL_RADIUS = 6378137, FLATTENING = 1 / 298.257223563;

// Nothing in an exercise is deeper than the seas or beyond the Moon (m from the Earth's centre), or
// has larger rates (m/s, m/s², rad/s).
static const double NEAREST = 6.3e6, FURTHEST = 4e8;
static const float FASTEST = 1e5f, HARDEST = 1e6f, FASTEST_SPIN = 1e4f;
// Angles may be given from 0 or from -pi, and some senders let them run on.
static const float LARGEST_ANGLE = 1e4f;

static const tread_vec3 X_AXIS = {1, 0, 0}, Y_AXIS = {0, 1, 0}, Z_AXIS = {0, 0, 1};

// From right, up and back to forward, right and down; and so from the world's axes to the map's
// north, east and down.
static const tread_quat TO_DIS_AXES = {-0.5f, -0.5f, 0.5f, 0.5f};

static tread_position centred_from(const tread_globe_place *place)
{
    double e2 = FLATTENING * (2 - FLATTENING), sine = sin(place->latitude);
    double normal = EQUATORIAL_RADIUS / sqrt(1 - e2 * sine * sine);
    double reach = (normal + place->height) * cos(place->latitude);
    return (tread_position){reach * cos(place->longitude), reach * sin(place->longitude),
                            (normal * (1 - e2) + place->height) * sine};
}

// By Bowring's method, whose second round is exact to rounding at any height.
static tread_globe_place place_from(tread_position centred)
{
    double a = EQUATORIAL_RADIUS, e2 = FLATTENING * (2 - FLATTENING), ratio = 1 - FLATTENING;
    double reach = sqrt(centred.x * centred.x + centred.y * centred.y);
    double rise = centred.z, run = reach * (1 - e2); // their quotient is the latitude's tangent
    for (int i = 0; i < 2; i++) {
        double length = sqrt(ratio * rise * ratio * rise + run * run);
        double sine = ratio * rise / length, cosine = run / length;
        rise = centred.z + e2 * a / ratio * sine * sine * sine;
        run = reach - e2 * a * cosine * cosine * cosine;
    }
    double length = sqrt(rise * rise + run * run), sine = rise / length;
    return (tread_globe_place){.latitude = atan2(rise, run),
                               .longitude = atan2(centred.y, centred.x),
                               .height = reach * run / length + centred.z * sine -
                                         a * sqrt(1 - e2 * sine * sine)};
}

// Turns the world's axes into the Earth-centred ones.
static tread_quat frame_at(const tread_globe_place *place)
{
    tread_quat level =
        product(turn(Z_AXIS, place->longitude), turn(Y_AXIS, -place->latitude - M_PI / 2));
    return product(level, product(turn(Z_AXIS, -place->north), TO_DIS_AXES));
}

// What flies high covers less of the ground.
static float scale_at(const tread_globe_place *place)
{
    return (float)(place->scale * MEAN_EARTH_RADIUS / (MEAN_EARTH_RADIUS + place->height));
}

// Half the sum and half the difference of psi and phi each come from a pair of components, so this
// holds at theta = ±90° too: there lies whatever faces north or south on the equator.
static void put_angles(tread_quat q, entity_pdu *pdu)
{
    double x = (double)q.x, y = (double)q.y, z = (double)q.z, w = (double)q.w;
    double sum = atan2(z + x, w - y), difference = atan2(z - x, w + y);
    pdu->psi = (float)remainder(sum + difference, 2 * M_PI);
    pdu->theta = (float)(2 * atan2(hypot(w + y, z - x), hypot(w - y, z + x)) - M_PI / 2);
    pdu->phi = (float)remainder(sum - difference, 2 * M_PI);
}

bool tr_motion_to_pdu(tread_globe *globe, dis_motion *motion, entity_pdu *pdu)
{
    tread_globe_place place;
    tread_globe_from_world(globe, &motion->pose.position, 1, &place);
    if (!isfinite(place.latitude) || MEAN_EARTH_RADIUS + place.height < 1) {
        return false;
    }
    motion->scale = scale_at(&place);
    motion->velocity.x /= motion->scale;
    motion->velocity.z /= motion->scale;
    tread_quat frame = frame_at(&place);
    tread_quat to_body = product(TO_DIS_AXES, inverse(motion->pose.rotation));
    pdu->location = centred_from(&place);
    put_angles(product(frame, inverse(to_body)), pdu);
    pdu->velocity = tread_rotate(frame, motion->velocity);
    pdu->spin = tread_rotate(to_body, motion->spin);
    pdu->algorithm = motion->rotates ? RECKON_RPW : RECKON_FPW;
    return true;
}

static void take_rates(const entity_pdu *pdu, tread_quat from_earth, tread_quat from_body,
                       dis_motion *motion)
{
    dis_algorithm algorithm = (dis_algorithm)pdu->algorithm;
    if (algorithm < RECKON_FPW || algorithm > RECKON_FVB ||
        (pdu->appearance & APPEARS_FROZEN) != 0) {
        return;
    }
    motion->curves = algorithm >= RECKON_FPB;
    motion->rotates = algorithm == RECKON_RPW || algorithm == RECKON_RVW ||
                      algorithm == RECKON_RPB || algorithm == RECKON_RVB;
    if (motion->curves || motion->rotates) {
        motion->spin = tread_rotate(from_body, pdu->spin);
    }
    motion->velocity = tread_rotate(motion->curves ? from_body : from_earth, pdu->velocity);
    if (algorithm == RECKON_RVW || algorithm == RECKON_FVW) {
        motion->acceleration = tread_rotate(from_earth, pdu->acceleration);
    } else if (algorithm == RECKON_RVB || algorithm == RECKON_FVB) {
        // The curve supplies the centripetal part.
        motion->acceleration =
            tread_rotate(from_body, plus(pdu->acceleration, cross(pdu->spin, pdu->velocity), -1));
    }
}

bool tr_motion_from_pdu(tread_globe *globe, const entity_pdu *pdu, double time, dis_motion *motion)
{
    tread_globe_place place = place_from(pdu->location);
    tread_position at;
    tread_globe_to_world(globe, &place, 1, &at);
    if (!(fabs(at.x) <= TREAD_MAX_COORDINATE && fabs(at.y) <= TREAD_MAX_COORDINATE &&
          fabs(at.z) <= TREAD_MAX_COORDINATE && isfinite(place.north + place.scale))) {
        return false;
    }
    tread_quat attitude =
        product(turn(Z_AXIS, (double)pdu->psi),
                product(turn(Y_AXIS, (double)pdu->theta), turn(X_AXIS, (double)pdu->phi)));
    tread_quat from_earth = inverse(frame_at(&place)), from_body = product(from_earth, attitude);
    *motion = (dis_motion){
        .time = time, .pose = {at, product(from_body, TO_DIS_AXES)}, .scale = scale_at(&place)};
    take_rates(pdu, from_earth, from_body, motion);
    return true;
}

// NaN is within no bound.
static bool is_within(tread_vec3 vector, float bound)
{
    return dot(vector, vector) <= bound * bound;
}

bool tr_pdu_is_plausible(const entity_pdu *pdu)
{
    tread_position at = pdu->location;
    double distance = sqrt(at.x * at.x + at.y * at.y + at.z * at.z);
    return distance >= NEAREST && distance <= FURTHEST && is_within(pdu->velocity, FASTEST) &&
           is_within(pdu->acceleration, HARDEST) && is_within(pdu->spin, FASTEST_SPIN) &&
           is_within((tread_vec3){pdu->psi, pdu->theta, pdu->phi}, LARGEST_ANGLE);
}
