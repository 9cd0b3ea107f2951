// Jansson's values, owned and in bulk.
#ifndef BENCH_JSON_H
#define BENCH_JSON_H

#include <jansson.h>

#include <memory>
#include <vector>

struct json_release {
    void operator()(json_t *value) const
    {
        json_decref(value);
    }
};

using json_owner = std::unique_ptr<json_t, json_release>;

// An array of what `convert` makes of each item.
template <typename list, typename conversion>
json_t *json_list(const list &items, const conversion &convert)
{
    json_t *array = json_array();
    for (const auto &item : items) {
        json_array_append_new(array, convert(item));
    }
    return array;
}

template <typename conversion> auto from_json_list(json_t *array, const conversion &convert)
{
    std::vector<decltype(convert(array))> items(json_array_size(array));
    for (size_t i = 0; i < items.size(); i++) {
        items[i] = convert(json_array_get(array, i));
    }
    return items;
}

#endif
