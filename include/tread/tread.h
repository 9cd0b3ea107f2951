// Tread moves things in games and simulations, with the same bits on every platform.
#ifndef TREAD_H
#define TREAD_H

#include <tread/base.h>
#include <tread/camera.h>
#include <tread/character.h>
#include <tread/damage.h>
#include <tread/entity.h>
#include <tread/events.h>
#include <tread/feature.h>
#include <tread/fields.h>
#include <tread/figure.h>
#include <tread/human.h>
#include <tread/legs.h>
#include <tread/level.h>
#include <tread/map.h>
#include <tread/message.h>
#include <tread/piece.h>
#include <tread/player.h>
#include <tread/prop.h>
#include <tread/query.h>
#include <tread/route.h>
#include <tread/save.h>
#include <tread/seat.h>
#include <tread/session.h>
#include <tread/shape.h>
#include <tread/snapshot.h>
#include <tread/traversal.h>
#include <tread/tuning.h>
#include <tread/vehicle.h>
#include <tread/view.h>
#include <tread/walker.h>
#include <tread/weapon.h>
#include <tread/world.h>

#endif
