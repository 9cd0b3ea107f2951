// Dead reckoning, done on the world's map, and the way between that and a PDU.
#ifndef TR_DIS_MOTION_H
#define TR_DIS_MOTION_H

#include "dis/pdu.h"

#include <tread/io/globe.h>

// What a PDU says of an entity's future. Vectors are along the world's axes, but in true metres.
// What the algorithm leaves out is zero.
typedef struct dis_motion {
    double time; // s, of `pose`
    tread_pose pose;
    tread_vec3 velocity, acceleration, spin;
    float scale;  // m on the map for each true one, here
    bool rotates; // its orientation, by `spin`
    bool curves;  // its velocity and acceleration turn by `spin`
} dis_motion;

tread_pose tr_motion_pose(const dis_motion *motion, double time);
// On the map.
tread_vec3 tr_motion_velocity(const dis_motion *motion, double time);

// Each fails where the map and the globe do not meet.

// Takes a motion whose velocity is still that on the map, which neither accelerates nor curves.
// Makes it true, and writes the PDU's place, rates and algorithm.
bool tr_motion_to_pdu(tread_globe *globe, dis_motion *motion, entity_pdu *pdu);
// Of a PDU that is plausible.
bool tr_motion_from_pdu(tread_globe *globe, const entity_pdu *pdu, double time, dis_motion *motion);
// Whether its numbers are finite, and could be those of something near the Earth.
bool tr_pdu_is_plausible(const entity_pdu *pdu);

// m
#define MEAN_EARTH_RADIUS 6371000.0

// The ground falls away from a straight line by d² / 2R, which on a flat map is a rise.
static inline tread_position place_after(const dis_motion *motion, tread_vec3 travel)
{
    double rise = (double)(travel.x * travel.x + travel.z * travel.z) * (0.5 / MEAN_EARTH_RADIUS);
    tread_position from = motion->pose.position;
    return (tread_position){from.x + (double)(travel.x * motion->scale),
                            from.y + (double)travel.y + rise,
                            from.z + (double)(travel.z * motion->scale)};
}

#endif
