// Telling the game of each event once, however often its tick is run.
#include "session/client.h"

static forecast *forecasts(const event_book *book, size_t *count)
{
    *count = book->open.size / sizeof(forecast);
    return (forecast *)(void *)book->open.bytes;
}

static void report(event_book *book, tread_client_event *told, tread_verdict verdict)
{
    told->verdict = verdict;
    tr_put_bytes(&book->reports, told, sizeof *told);
    told->first = false;
}

// The prediction, taken back by a rollback, that is nearest in time to an event of its sort.
static forecast *find_forecast(const event_book *book, const tread_event *event)
{
    size_t count;
    forecast *open = forecasts(book, &count), *nearest = NULL;
    uint64_t least = book->tolerance + 1ull;
    for (size_t i = 0; i < count; i++) {
        const tread_event *told = &open[i].report.event;
        uint64_t gap =
            told->tick > event->tick ? told->tick - event->tick : event->tick - told->tick;
        if (!open[i].stands && gap < least && told->type == event->type &&
            told->entity == event->entity && told->other == event->other &&
            told->leg == event->leg && told->new_mode == event->new_mode &&
            told->route_point == event->route_point) {
            nearest = &open[i];
            least = gap;
        }
    }
    return nearest;
}

void tr_events_note(event_book *book, const tread_world *world, bool is_confirmed)
{
    size_t count;
    const tread_event *events = tread_world_events(world, &count);
    for (size_t i = 0; i < count; i++) {
        forecast *known = find_forecast(book, &events[i]);
        if (known != NULL) {
            known->report.event = events[i];
            known->stands = true;
            continue;
        }
        forecast added = {{.event = events[i], .serial = ++book->serials, .first = true}, true};
        if (!is_confirmed) {
            report(book, &added.report, TREAD_VERDICT_PREDICTED);
        }
        tr_put_bytes(&book->open, &added, sizeof added);
    }
}

void tr_events_doubt(event_book *book)
{
    size_t count;
    forecast *open = forecasts(book, &count);
    for (size_t i = 0; i < count; i++) {
        open[i].stands = false;
    }
}

// One that was taken back may yet return, so it is cancelled only when it is too late for that.
void tr_events_settle(event_book *book, uint64_t tick)
{
    size_t count, kept = 0;
    forecast *open = forecasts(book, &count);
    for (size_t i = 0; i < count; i++) {
        if (open[i].report.event.tick + (open[i].stands ? 0 : book->tolerance) <= tick) {
            report(book, &open[i].report,
                   open[i].stands ? TREAD_VERDICT_CONFIRMED : TREAD_VERDICT_CANCELLED);
        } else {
            open[kept++] = open[i];
        }
    }
    book->open.size = kept * sizeof *open;
}
