// Keeping the latest word of each remote entity.
#include "dis/exercise.h"

static tread_status ignore(tread_dis *dis, tread_dis_cause cause)
{
    dis->stats.ignored[cause]++;
    return TREAD_OK;
}

// Stamps wrap each hour, so the nearer way round counts. Some senders leave them all at 0, and one
// that starts again may start its clock again. An entity's last PDU may share its stamp with the
// one before.
static bool is_stale(const entity_pdu *pdu, const remote_entity *remote, double now)
{
    uint32_t lead = (pdu->stamp & ~1U) - (remote->stamp & ~1U);
    bool has_left = (remote->appearance & APPEARS_DEACTIVATED) != 0;
    return now - remote->motion.time < LONGEST_DELAY &&
           (lead > INT32_MAX || (lead == 0 && pdu->stamp != 0 && has_left));
}

static tread_status add_remote(tread_dis *dis, uint64_t key, tread_error *error)
{
    TRY(tr_index_make_room(&dis->remote_ids, error));
    TRY(tr_array_append(&dis->remotes, NULL, 1, sizeof(remote_entity), error));
    tr_index_put(&dis->remote_ids, key, (uint32_t)dis->remotes.count);
    return TREAD_OK;
}

static tread_status take(tread_dis *dis, const entity_pdu *pdu, double now, tread_error *error)
{
    if (tr_dis_is_own(dis, &pdu->identity)) {
        return ignore(dis, TREAD_DIS_OWN);
    }
    // The place of one that leaves is of no account, and some senders leave it empty.
    bool is_active = (pdu->appearance & APPEARS_DEACTIVATED) == 0;
    if (is_active && !tr_pdu_is_plausible(pdu)) {
        return ignore(dis, TREAD_DIS_MALFORMED);
    }
    size_t place = tr_index_get(&dis->remote_ids, key_of(&pdu->identity));
    if (place != 0 && is_stale(pdu, (const remote_entity *)dis->remotes.items + place - 1, now)) {
        return ignore(dis, TREAD_DIS_STALE);
    }
    if (place == 0 && dis->remotes.count >= dis->settings.max_remotes) {
        return ignore(dis, TREAD_DIS_OVER_LIMIT);
    }
    dis_motion motion = {.time = now};
    if (is_active && !tr_motion_from_pdu(dis->globe, pdu, now, &motion)) {
        return ignore(dis, TREAD_DIS_OFF_MAP);
    }
    if (place == 0) {
        TRY(add_remote(dis, key_of(&pdu->identity), error));
        place = dis->remotes.count;
    }
    remote_entity *remote = (remote_entity *)dis->remotes.items + place - 1;
    remote->motion = motion;
    remote->stamp = pdu->stamp;
    remote->appearance = pdu->appearance;
    remote->identity = pdu->identity;
    remote->is_fresh = true;
    dis->stats.received++;
    return TREAD_OK;
}

tread_status tread_dis_receive(tread_dis *dis, const void *bytes, size_t size, double now,
                               tread_error *error)
{
    TRY(tr_dis_check_call(dis, now, error));
    if (bytes == NULL && size > 0) {
        return tr_io_fail(error, TREAD_INVALID, "bytes must not be NULL");
    }
    tread_datagram rest = {bytes, size};
    do {
        entity_pdu pdu;
        tread_dis_cause cause;
        TRY(tr_pdu_read(&rest, dis->settings.exercise, &pdu, &cause) ? take(dis, &pdu, now, error)
                                                                     : ignore(dis, cause));
    } while (rest.size > 0);
    return TREAD_OK;
}
