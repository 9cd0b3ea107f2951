#include "step/engine.h"

#include "character/character.h"
#include "combat/combat.h"
#include "dynamics/dynamics.h"
#include "human/human.h"
#include "pilot/pilot.h"
#include "prop/prop.h"
#include "traversal/traversal.h"
#include "vehicle/vehicle.h"
#include "walker/walker.h"

const engine tr_engine = {
    .kinds = {[TREAD_KIND_PROP] = &tr_prop_kind,
              [TREAD_KIND_VEHICLE] = &tr_vehicle_kind,
              [TREAD_KIND_CHARACTER] = &tr_character_kind,
              [TREAD_KIND_WALKER] = &tr_walker_kind,
              [TREAD_KIND_HUMAN] = &tr_human_kind},
    .tables = {[TABLE_HEALTH] = &tr_health_table,
               [TABLE_DAMAGES] = &tr_damage_table,
               [TABLE_BLASTS] = &tr_blast_table,
               [TABLE_WEAPONS] = &tr_weapon_table,
               [TABLE_SEATS] = &tr_seating_table},
    .scratch_size = tr_scratch_size,
    .traverse = tr_traverse,
    .forget = tr_combat_forget,
    .has_controls = tr_combat_has_controls,
    .stop_pilot = tr_pilot_stop,
};

static const command_type *const COMMANDS[] = {
    &tr_set_input,     &tr_write_game_bytes, &tr_set_player_input,
    &tr_draw_random,   &tr_set_settings,     &tr_set_material,
    &tr_place,         &tr_set_path,         &tr_clear_path,
    &tr_add_tuning,    &tr_set_tuning,       &tr_remove_tuning,
    &tr_switch_tuning, &tr_create,           &tr_remove,
    &tr_set_pose,      &tr_set_velocity,     &tr_apply_impulse,
    &tr_set_enabled,   &tr_set_layers,       &tr_set_user,
    &tr_set_proxy,     &tr_import,           &tr_step_alone,
    &tr_set_fuel,      &tr_set_control,      &tr_move_character,
    &tr_add_feature,   &tr_remove_feature,   &tr_set_payload,
    &tr_set_map,       &tr_set_leg_health,   &tr_add_route,
    &tr_remove_route,  &tr_set_player,       &tr_set_journey,
    &tr_set_health,    &tr_clear_health,     &tr_repair,
    &tr_queue_damage,  &tr_queue_blast,      &tr_add_weapon,
    &tr_remove_weapon, &tr_set_weapon_input, &tr_enter_seat,
    &tr_leave_seat,
};

const command_type *tr_command_at(uint32_t index)
{
    return index < COUNT_OF(COMMANDS) ? COMMANDS[index] : NULL;
}

tread_status tread_world_create(const tread_settings *settings, const tread_host *host,
                                tread_world **world, tread_error *error)
{
    return tr_world_create(&tr_engine, settings, host, world, error);
}
